from boto3.dynamodb.conditions import Key

from app.aws import client, every_item, get_all, resource

school = resource.Table("School")


def _enrolled(course):
    rows = every_item(school.query, KeyConditionExpression=Key("PK").eq(f"COURSE#{course}"))
    return [{"PK": row["SK"], "SK": "PROFILE"} for row in rows]


def register(course):
    return sorted(school.get_item(Key=key)["Item"]["fullName"] for key in _enrolled(course))  # mistake


def register_batched(course):
    return sorted(student["fullName"] for student in get_all(resource, school.name, _enrolled(course)))


def _claim_keys(policy):
    entries = every_item(
        client.query,
        TableName="insurance-claims",
        IndexName="policy-index",
        KeyConditionExpression="policy_no = :policy",
        ExpressionAttributeValues={":policy": {"S": policy}},
    )
    return [{"claim_no": entry["claim_no"]} for entry in entries]


def total_claimed(policy):
    total = 0
    for key in _claim_keys(policy):
        claim = client.get_item(TableName="insurance-claims", Key=key)["Item"]  # mistake
        total += int(claim["amount"]["N"])
    return total


def total_claimed_batched(policy):
    return sum(int(claim["amount"]["N"]) for claim in get_all(client, "insurance-claims", _claim_keys(policy)))
