from boto3.dynamodb.conditions import Key

from app.aws import client, every_item, resource

timesheets = resource.Table("Timesheets")


def hours_worked(employee):
    shifts = timesheets.query(KeyConditionExpression=Key("employee").eq(employee))["Items"]  # mistake
    return sum(shift["hours"] for shift in shifts)


def hours_worked_paging(employee):
    shifts = every_item(timesheets.query, KeyConditionExpression=Key("employee").eq(employee))
    return sum(shift["hours"] for shift in shifts)


def export_subscribers():
    return {row["address"]["S"] for row in client.scan(TableName="newsletter")["Items"]}  # mistake


def export_subscribers_paging():
    pages = client.get_paginator("scan").paginate(TableName="newsletter")
    return {row["address"]["S"] for page in pages for row in page["Items"]}
