"""Programs that look like a mistake and are not."""

from boto3.dynamodb.conditions import Key

from app.aws import client, every_item, resource

permits = resource.Table("Permits")
orders = resource.Table("CustomerOrders")
kiosks = resource.Table("kiosks")
quotas = resource.Table("api_usage")
assets = resource.Table("AssetRegister")
teams = resource.Table("team-members")


def _set_status(key, status):
    permits.update_item(
        Key=key,
        UpdateExpression="SET #status = :status",
        ExpressionAttributeNames={"#status": "status"},
        ExpressionAttributeValues={":status": status},
    )


def issue_permit(permit_id):
    key = {"permitId": permit_id}
    applicant = permits.get_item(Key=key)["Item"]["applicant"]
    site = permits.get_item(Key=key)["Item"]["site"]
    _set_status(key, "PRINTING")
    letter = f"{applicant} may build at {site}"
    _set_status(key, "ISSUED")
    return letter


def recent_orders(customer):
    return orders.query(KeyConditionExpression=Key("customer").eq(customer), ScanIndexForward=False, Limit=20)["Items"]


def rename_kiosk(kiosk_id, label):
    if "Item" not in kiosks.get_item(Key={"id": kiosk_id}):
        raise KeyError(kiosk_id)
    kiosks.update_item(
        Key={"id": kiosk_id}, UpdateExpression="SET label = :label", ExpressionAttributeValues={":label": label}
    )


def count_request(tenant):
    quotas.update_item(Key={"tenant": tenant}, UpdateExpression="ADD calls :one", ExpressionAttributeValues={":one": 1})


def reset_usage(tenant):
    quotas.delete_item(Key={"tenant": tenant})


def year_end_valuation():
    return sum(asset["bookValue"] for asset in every_item(assets.scan))


def join_team(team, user_id):
    teams.put_item(Item={"PK": team, "SK": f"USER#{user_id}"})


def team_members(team):
    members = Key("PK").eq(team) & Key("SK").begins_with("USER#")
    return {row["SK"] for row in every_item(teams.query, KeyConditionExpression=members)}


def migrate(names):
    client.get_waiter("table_exists").wait(TableName="schema_migrations")
    for name in names:
        client.put_item(TableName="schema_migrations", Item={"name": {"S": name}})
