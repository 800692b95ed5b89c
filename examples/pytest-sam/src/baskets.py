"""The function's code. It knows nothing of Hotpart."""

import json
import os
import time
from collections.abc import Iterator
from typing import Any

import boto3
from boto3.dynamodb.conditions import Attr, Key

HOLD_SECONDS = 3600

table = boto3.resource("dynamodb").Table(os.environ["TABLE_NAME"])


def handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    customer = event["pathParameters"]["customer"]
    try:
        if event["httpMethod"] == "POST":
            add(customer, json.loads(event["body"]))
            return {"statusCode": 204}
        return {"statusCode": 200, "body": json.dumps(list(products_of(customer)))}
    except table.meta.client.exceptions.ProvisionedThroughputExceededException:
        return {"statusCode": 503}


def add(customer: str, products: list[str]) -> None:
    expires = int(time.time()) + HOLD_SECONDS
    with table.batch_writer(overwrite_by_pkeys=["customer", "product"]) as batch:
        for product in products:
            batch.put_item({"customer": customer, "product": product, "expires": expires})


def products_of(customer: str) -> Iterator[str]:
    query = {
        "KeyConditionExpression": Key("customer").eq(customer),
        # DynamoDB can take days to delete an item that has expired.
        "FilterExpression": Attr("expires").gt(int(time.time())),
        "ConsistentRead": True,
    }
    while True:
        page = table.query(**query)
        yield from (item["product"] for item in page["Items"])
        if "LastEvaluatedKey" not in page:
            return
        query["ExclusiveStartKey"] = page["LastEvaluatedKey"]
