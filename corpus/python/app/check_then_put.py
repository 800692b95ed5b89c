from boto3.dynamodb.conditions import Key
from pynamodb.attributes import UnicodeAttribute
from pynamodb.exceptions import PutError
from pynamodb.models import Model

from app.aws import Cancelled, ConditionFailed, client, documents, resource

accounts = resource.Table("Accounts")


def _seat(show, seat):
    return {"show": {"S": show}, "seat": {"S": seat}}


def book_seat(show, seat, guest):
    if "Item" in client.get_item(TableName="theatre_seats", Key=_seat(show, seat), ConsistentRead=True):
        return False
    client.put_item(TableName="theatre_seats", Item={**_seat(show, seat), "guest": {"S": guest}})  # mistake
    return True


def book_seat_if_free(show, seat, guest):
    if "Item" in client.get_item(TableName="theatre_seats", Key=_seat(show, seat), ConsistentRead=True):
        return False
    booking = {**_seat(show, seat), "guest": {"S": guest}}
    try:
        client.put_item(TableName="theatre_seats", Item=booking, ConditionExpression="attribute_not_exists(seat)")
    except ConditionFailed:
        return False
    return True


def sign_up(user_id, email):
    if accounts.query(IndexName="ByEmail", KeyConditionExpression=Key("email").eq(email))["Count"]:
        return False
    accounts.put_item(Item={"pk": f"USER#{user_id}", "email": email})  # mistake
    return True


def sign_up_claiming_email(user_id, email):
    if accounts.query(IndexName="ByEmail", KeyConditionExpression=Key("email").eq(email))["Count"]:
        return False
    items = [{"pk": f"USER#{user_id}", "email": email}, {"pk": f"EMAIL#{email}", "owner": user_id}]
    new = {"TableName": accounts.name, "ConditionExpression": "attribute_not_exists(pk)"}
    try:
        documents.transact_write_items(TransactItems=[{"Put": {**new, "Item": item}} for item in items])
    except Cancelled as error:
        if all(reason["Code"] != "ConditionalCheckFailed" for reason in error.response["CancellationReasons"]):
            raise
        return False
    return True


class ShortLink(Model):
    class Meta:
        table_name = "short-links"

    alias = UnicodeAttribute(hash_key=True)
    target = UnicodeAttribute()


def shorten(alias, target):
    try:
        return ShortLink.get(alias).target
    except ShortLink.DoesNotExist:
        ShortLink(alias, target=target).save()  # mistake
        return target


def shorten_if_new(alias, target):
    try:
        ShortLink(alias, target=target).save(condition=ShortLink.alias.does_not_exist())
        return target
    except PutError as error:
        if error.cause_response_code != "ConditionalCheckFailedException":
            raise
        return ShortLink.get(alias, consistent_read=True).target
