import asyncio
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import boto3
from boto3.dynamodb.conditions import Key

NAME = os.environ["ORDERS_TABLE"]
client = boto3.client("dynamodb")
table = boto3.resource("dynamodb").Table(NAME)
pool = ThreadPoolExecutor(1)


def item(order_id, customer="ada"):
    return {"customer": customer, "id": str(order_id)}


def typed(order_id):
    return {name: {"S": value} for name, value in item(order_id).items()}


def place(order_id, **more):
    table.put_item(Item={**item(order_id), **more})


def exists(order_id):
    return "Item" in table.get_item(Key=item(order_id))


def place_once(order_id):
    if not exists(order_id):
        place(order_id)


def place_once_knowingly(order_id):
    if not exists(order_id):
        # hotpart-suppress check-then-put: One till, naïvely,
        # places all the orders.
        table.put_item(Item=item(order_id))


def hold(order_id, seconds):
    place(order_id, expires=int(time.time()) + seconds)


def ids():
    page = table.query(KeyConditionExpression=Key("customer").eq("ada"), ConsistentRead=True)
    return [order["id"] for order in page["Items"]]


def count_all():
    return table.scan()["Count"]


def place_all(order_ids):
    with table.batch_writer() as batch:
        fill(batch, order_ids)


def fill(batch, order_ids):
    for order_id in order_ids:
        batch.put_item(item(order_id))


def place_carelessly(order_ids):
    client.batch_write_item(RequestItems={NAME: [{"PutRequest": {"Item": typed(each)}} for each in order_ids]})


def pages():
    return client.get_paginator("scan").paginate(TableName=NAME, PaginationConfig={"PageSize": 1})


def place_in_pool(order_id):
    return pool.submit(table.put_item, Item=item(order_id))


def place_in_thread(order_id):
    thread = threading.Thread(target=table.put_item, kwargs={"Item": item(order_id)})
    thread.start()
    thread.join()


async def place_off_the_loop(order_id):
    await asyncio.to_thread(table.put_item, Item=item(order_id))


async def place_together(async_client, order_ids):
    calls = [async_client.put_item(TableName=NAME, Item=typed(each)) for each in order_ids]
    await asyncio.gather(*calls)


def call_back(function):
    function()
