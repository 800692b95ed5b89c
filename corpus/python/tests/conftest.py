import json
import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def saved_report(hotpart, request):
    with hotpart.share_clock():
        yield
    name = request.node.originalname.removeprefix("test_")
    label = request.node.get_closest_marker("label").kwargs
    result = {"folder": "python", "name": name, **label, "report": hotpart.report()}
    Path(os.environ["CORPUS_REPORTS"], f"python-{request.node.name}.json").write_text(json.dumps(result))


@pytest.fixture
def create(hotpart):
    """Creates and fills a table, and gives the test's own handle on it.

    Keys are written as "customer placedAt:N". An index is its keys, or its keys and the attributes that it includes.
    """

    def create(name, keys, items=(), *, gsis=None, lsis=None, ttl=None):
        types = {}

        def schema(keys):
            parts = [key.partition(":") for key in keys.split()]
            types.update({attribute: kind or "S" for attribute, _, kind in parts})
            return [{"AttributeName": part[0], "KeyType": ("HASH", "RANGE")[at]} for at, part in enumerate(parts)]

        def index(name, definition):
            keys, included = (definition, None) if isinstance(definition, str) else definition
            projection = {"ProjectionType": "ALL" if included is None else "KEYS_ONLY"}
            if included:
                projection = {"ProjectionType": "INCLUDE", "NonKeyAttributes": included}
            return {"IndexName": name, "KeySchema": schema(keys), "Projection": projection}

        request = {"TableName": name, "KeySchema": schema(keys), "BillingMode": "PAY_PER_REQUEST"}
        for member, indexes in [("GlobalSecondaryIndexes", gsis), ("LocalSecondaryIndexes", lsis)]:
            if indexes:
                request[member] = [index(*each) for each in indexes.items()]
        definitions = [{"AttributeName": attribute, "AttributeType": kind} for attribute, kind in types.items()]
        table = hotpart.resource.create_table(**request, AttributeDefinitions=definitions)
        if ttl:
            setting = {"Enabled": True, "AttributeName": ttl}
            hotpart.client.update_time_to_live(TableName=name, TimeToLiveSpecification=setting)
        with table.batch_writer() as batch:
            for item in items:
                batch.put_item(Item=item)
        return table

    return create
