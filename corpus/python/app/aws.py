"""The applications' clients, and the helpers that their careful versions share."""

import random
import time

import boto3

client = boto3.client("dynamodb")
resource = boto3.resource("dynamodb")
documents = resource.meta.client  # A client that takes plain values.
ConditionFailed = client.exceptions.ConditionalCheckFailedException
Cancelled = client.exceptions.TransactionCanceledException


def attempts():
    """Drives a retry loop with a growing pause, and raises if the loop runs out."""
    for attempt in range(6):
        yield attempt
        time.sleep(random.uniform(0, 0.005 * 2**attempt))
    raise TimeoutError("DynamoDB is too busy")


def write_all(sender, requests):
    for _ in attempts():
        requests = sender.batch_write_item(RequestItems=requests)["UnprocessedItems"]
        if not requests:
            return


def get_all(sender, table, keys):
    items, requests = [], {table: {"Keys": keys}}
    for _ in attempts():
        reply = sender.batch_get_item(RequestItems=requests)
        items += reply["Responses"].get(table, [])
        requests = reply["UnprocessedKeys"]
        if not requests:
            return items


def every_item(read, **request):
    while True:
        page = read(**request)
        yield from page["Items"]
        if "LastEvaluatedKey" not in page:
            return
        request["ExclusiveStartKey"] = page["LastEvaluatedKey"]
