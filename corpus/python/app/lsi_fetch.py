from boto3.dynamodb.conditions import Key

from app.aws import client, resource

mailbox = resource.Table("Mailbox")


def _newest(user):
    return {"KeyConditionExpression": Key("userId").eq(user), "ScanIndexForward": False, "Limit": 10}


def inbox(user):
    mails = mailbox.query(IndexName="ByReceived", Select="ALL_ATTRIBUTES", **_newest(user))["Items"]  # mistake
    return [mail["subject"] for mail in mails]


def inbox_projected(user):
    mails = mailbox.query(IndexName="ByReceived", Select="ALL_PROJECTED_ATTRIBUTES", **_newest(user))["Items"]
    return [mail["subject"] for mail in mails]


def _cheapest(route):
    return {
        "TableName": "flight_fares",
        "IndexName": "by-fare",
        "KeyConditionExpression": "route = :route",
        "ExpressionAttributeValues": {":route": {"S": route}},
        "ProjectionExpression": "fare, carrier",
        "Limit": 5,
    }


def cheap_carriers(route):
    return [fare["carrier"]["S"] for fare in client.query(**_cheapest(route))["Items"]]  # mistake


def cheap_carriers_projected(route):
    """The fix is in the index, which now includes `carrier`."""
    return [fare["carrier"]["S"] for fare in client.query(**_cheapest(route))["Items"]]
