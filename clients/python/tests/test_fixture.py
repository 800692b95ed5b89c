import os
import time
from datetime import datetime, timedelta, timezone

import pytest
from botocore.exceptions import ClientError

from hotpart import HotpartError, ScriptedFault
from shop import orders


def test_the_templates_names_are_in_the_environment_and_on_the_fixture(hotpart):
    assert hotpart.tables == {"Orders": "orders", "Notes": "notes-test"}
    assert os.environ["ORDERS_TABLE"] == "orders"
    assert "MAIN_TABLE" not in os.environ
    assert hotpart.functions["Notebook"] == {"MAIN_TABLE": "notes-test"}


def test_the_fixtures_clients_see_what_the_application_wrote(hotpart):
    orders.place("1")
    assert hotpart.resource.Table("orders").scan()["Items"] == [orders.item("1")]
    arn = hotpart.client.describe_table(TableName="orders")["Table"]["LatestStreamArn"]
    records = []
    for shard in hotpart.streams.describe_stream(StreamArn=arn)["StreamDescription"]["Shards"]:
        start = hotpart.streams.get_shard_iterator(
            StreamArn=arn, ShardId=shard["ShardId"], ShardIteratorType="TRIM_HORIZON"
        )
        records += hotpart.streams.get_records(ShardIterator=start["ShardIterator"])["Records"]
    assert [record["dynamodb"]["NewImage"] for record in records] == [orders.typed("1")]


def test_measures_a_block(hotpart):
    orders.place("before")
    with hotpart.measure() as usage:
        orders.place("1", text="x" * 1500)
        orders.ids()
        with pytest.raises(HotpartError, match="has ended"):
            usage.assert_calls_at_most(9)
    orders.place("after")

    assert (usage.calls, usage.read_units, usage.write_units) == (2, 1, 2)
    assert usage.operations == {"PutItem": 1, "Query": 1}
    usage.assert_calls_at_most(2).assert_read_units_at_most(1).assert_write_units_at_most(2).assert_no_scan()
    with pytest.raises(AssertionError, match=r"(?s)at most 1 write units, but found 2:.*PutItem.*shop/orders.py:\d+"):
        usage.assert_write_units_at_most(1)
    with pytest.raises(AssertionError, match=r"at most 0\.5 read units, but found 1:"):
        usage.assert_read_units_at_most(0.5)
    with pytest.raises(AssertionError, match="at most 1 calls, but found 2:"):
        usage.assert_calls_at_most(1)


def test_a_scan_is_named(hotpart):
    with hotpart.measure() as usage:
        orders.place("1")
        orders.count_all()
    with pytest.raises(AssertionError, match=r"Expected no Scan, but found:\n  Scan orders") as failure:
        usage.assert_no_scan()
    assert "PutItem" not in str(failure.value)


def test_a_fault_strikes_the_calls_that_it_matches(hotpart):
    hotpart.script(ScriptedFault.error("AccessDeniedException").on("PutItem").table("orders").key({"customer": "ada"}))
    orders.ids()
    orders.place("1", customer="bob")
    with pytest.raises(ClientError, match="AccessDeniedException"):
        orders.place("2")
    orders.place("3")
    assert orders.ids() == ["3"]


def test_a_fault_waits_for_its_turn_and_repeats(hotpart):
    hotpart.script(ScriptedFault.error("AccessDeniedException").key({"customer": {"S": "ada"}}).nth(2).times(2))
    orders.place("1")
    for order_id in "23":
        with pytest.raises(ClientError):
            orders.place(order_id)
    orders.place("4")
    assert orders.ids() == ["1", "4"]


def test_a_lost_reply_is_applied(hotpart):
    hotpart.script(ScriptedFault.lost_reply().always().on("PutItem"), ScriptedFault.delay(timedelta(milliseconds=1)))
    with pytest.raises(ClientError, match="InternalServerError"):
        orders.place("1")
    assert orders.ids() == ["1"]


@pytest.mark.parametrize(
    "pauses", [False, pytest.param(True, marks=pytest.mark.hotpart(mode="production", clock="real"))]
)
def test_the_sdk_pauses_before_a_retry_only_where_that_brings_capacity_back(hotpart, monkeypatch, pauses):
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    hotpart.script(ScriptedFault.throttle().always())
    with pytest.raises(ClientError, match="ProvisionedThroughputExceededException"):
        orders.place("1")
    assert slept
    assert any(slept) == pauses


def test_hazards_are_switched_on_and_off(hotpart):
    orders.place_all(range(8))
    hotpart.inject("short-pages")
    assert len(orders.ids()) == 3
    assert [strike["hazard"] for strike in hotpart.report()["strikes"]] == ["short-pages"]
    hotpart.inject()
    assert len(orders.ids()) == 8
    hotpart.reset()


def test_findings_can_be_asserted_and_forgotten(hotpart):
    hotpart.assert_no_findings("warning")
    orders.place("1", expires=int(hotpart.now().timestamp()) * 1000)
    with pytest.raises(AssertionError, match="ttl-never-expires"):
        hotpart.assert_no_findings()
    orders.table.delete_item(Key=orders.item("1"))
    hotpart.reset()
    hotpart.assert_no_findings()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda hotpart: hotpart.inject("gremlins"), "gremlins"),
        (lambda hotpart: hotpart.script(ScriptedFault.error("Gremlins")), "Gremlins"),
        (lambda hotpart: hotpart.advance_clock(hours=-1), "advanceMillis"),
        (lambda hotpart: hotpart.assert_no_findings("fatal"), "error or warning"),
    ],
)
def test_a_mistake_is_named(hotpart, mistake, message):
    with pytest.raises(HotpartError, match=message):
        mistake(hotpart)


@pytest.mark.hotpart(seed=7, now="2020-02-03T04:05:06+01:00", inject="short-pages")
class TestMarkers:
    def test_a_test_has_the_settings_of_its_class(self, hotpart):
        assert hotpart.seed == 7
        assert hotpart.now() == datetime(2020, 2, 3, 3, 5, 6, tzinfo=timezone.utc)
        assert hotpart.report()["run"]["hazards"] == ["short-pages"]

    @pytest.mark.hotpart(seed=8, inject=[], mode="production")
    def test_its_own_outrank_them(self, hotpart):
        run = hotpart.report()["run"]
        assert (hotpart.seed, hotpart.now().year, run["hazards"], run["mode"]) == (8, 2020, [], "production")

    @pytest.mark.hotpart(fail_on="never", inject=["partial-batches"])
    def test_findings_can_be_let_through(self, hotpart):
        orders.place_carelessly("12")
        assert "dropped-unprocessed" in [finding["rule"] for finding in hotpart.report()["findings"]]
