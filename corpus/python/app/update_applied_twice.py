from contextlib import suppress

from app.aws import ConditionFailed, client, resource

members = resource.Table("LoyaltyMembers")
parcels = resource.Table("parcel-tracking")


def award_points(member_id, purchase_id, points):
    members.update_item(  # mistake
        Key={"memberId": member_id},
        UpdateExpression="SET lastPurchase = :purchase ADD points :points",
        ExpressionAttributeValues={":points": points, ":purchase": purchase_id},
    )


def award_points_once(member_id, purchase_id, points):
    with suppress(ConditionFailed):
        members.update_item(
            Key={"memberId": member_id},
            UpdateExpression="SET lastPurchase = :purchase ADD points :points, awarded :purchases",
            ConditionExpression="NOT contains(awarded, :purchase)",
            ExpressionAttributeValues={":points": points, ":purchase": purchase_id, ":purchases": {purchase_id}},
        )


def record_checkpoint(barcode, depot):
    parcels.update_item(  # mistake
        Key={"barcode": barcode},
        UpdateExpression="SET route = list_append(route, :depots)",
        ExpressionAttributeValues={":depots": [depot]},
    )


def record_checkpoint_once(barcode, depot):
    with suppress(ConditionFailed):
        parcels.update_item(
            Key={"barcode": barcode},
            UpdateExpression="SET route = list_append(route, :depots)",
            ConditionExpression="attribute_exists(barcode) AND NOT contains(route, :depot)",
            ExpressionAttributeValues={":depots": [depot], ":depot": depot},
        )


def _withdrawal(sku, quantity):
    return {
        "TableName": "warehouse",
        "Key": {"PK": {"S": f"SKU#{sku}"}, "SK": {"S": "STOCK"}},
        "UpdateExpression": "SET on_hand = on_hand - :n",
        "ConditionExpression": "on_hand >= :n",
        "ExpressionAttributeValues": {":n": {"N": str(quantity)}},
    }


def pick_stock(pick_id, sku, quantity):
    client.update_item(**_withdrawal(sku, quantity))  # mistake


def pick_stock_once(pick_id, sku, quantity):
    client.transact_write_items(TransactItems=[{"Update": _withdrawal(sku, quantity)}], ClientRequestToken=pick_id)
