import sys

import boto3
import pytest
from botocore.config import Config
from pynamodb.connection import Connection

from shop import orders

KEYS = {"aws_access_key_id": "own", "aws_secret_access_key": "own"}


def test_a_client_with_its_own_endpoint_region_keys_and_proxy(decoy):
    settings = {"endpoint_url": decoy.url, "region_name": "eu-west-2", "config": Config(proxies={"http": decoy.url})}
    boto3.resource("dynamodb", **settings, **KEYS).Table("orders").put_item(Item=orders.item("1"))
    assert orders.ids() == ["1"]
    assert len(boto3.client("dynamodbstreams", **settings, **KEYS).list_streams()["Streams"]) == 1
    assert Connection(region="eu-west-2", host=decoy.url).scan("orders")["Count"] == 1
    assert decoy.requests == []


def test_a_profile_and_proxy_variables(decoy, tmp_path, monkeypatch):
    asked = tmp_path / "asked for keys"
    (tmp_path / "config").write_text(
        f"""[profile real]
        endpoint_url = {decoy.url}
        credential_process = {sys.executable} -c "open('{asked}', 'w')"
        use_fips_endpoint = true
        use_dualstack_endpoint = true
        endpoint_discovery_enabled = true
        """.replace("        ", "")
    )
    monkeypatch.setenv("AWS_CONFIG_FILE", str(tmp_path / "config"))
    for name in ("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"):
        monkeypatch.setenv(name, decoy.url)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)

    boto3.Session(profile_name="real").client("dynamodb").put_item(TableName="orders", Item=orders.typed("1"))

    assert orders.ids() == ["1"]
    assert decoy.requests == []
    assert not asked.exists()


def test_nothing_is_asked_of_the_metadata_service(decoy, monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_SERVICE_ENDPOINT", decoy.url)
    monkeypatch.setenv("AWS_CONTAINER_CREDENTIALS_FULL_URI", decoy.url)
    monkeypatch.setenv("AWS_DEFAULTS_MODE", "auto")
    assert boto3.Session().client("dynamodb").list_tables()["TableNames"] == ["notes-test", "orders"]
    assert decoy.requests == []


async def test_aiobotocore(decoy, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", decoy.url)
    session = pytest.importorskip("aiobotocore.session").get_session()
    async with session.create_client("dynamodb", endpoint_url=decoy.url) as client:
        await client.put_item(TableName="orders", Item=orders.typed("1"))
    assert orders.ids() == ["1"]
    assert decoy.requests == []


def test_another_services_client_is_left_alone(decoy):
    boto3.client("kinesis", endpoint_url=decoy.url, region_name="eu-west-2", **KEYS).list_streams()
    [headers] = decoy.requests
    assert "Credential=own/" in headers["Authorization"]
    assert not [name for name in headers if "hotpart" in name.lower()]


def test_moto_mocks_other_services_beside_it(decoy):
    with pytest.importorskip("moto").mock_aws():
        # Were moto to miss a call, the proxy would keep it from AWS.
        sqs = boto3.client("sqs", region_name="us-east-1", config=Config(proxies={"https": decoy.url}))
        queue = sqs.create_queue(QueueName="orders")["QueueUrl"]
        assert sqs.list_queues()["QueueUrls"] == [queue]
        boto3.client("dynamodb").put_item(TableName="orders", Item=orders.typed("1"))
    assert orders.ids() == ["1"]
    assert decoy.requests == []
