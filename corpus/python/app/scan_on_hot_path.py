from boto3.dynamodb.conditions import Attr, Key
from pynamodb.attributes import UnicodeAttribute
from pynamodb.models import Model

from app.aws import client, every_item, resource

api_keys = resource.Table("ApiKeys")


def authenticate(digest):
    matches = api_keys.scan(FilterExpression=Attr("digest").eq(digest))["Items"]  # mistake
    return matches[0]["tenant"] if matches else None


def authenticate_by_index(digest):
    matches = api_keys.query(IndexName="ByDigest", KeyConditionExpression=Key("digest").eq(digest))["Items"]
    return matches[0]["tenant"] if matches else None


def pets_of(owner):
    pages = client.get_paginator("scan").paginate(TableName="vet_patients")  # mistake
    pets = [pet for page in pages for pet in page["Items"]]
    return sorted(pet["pet"]["S"] for pet in pets if pet["owner_id"]["S"] == owner)


def pets_of_by_key(owner):
    pets = every_item(
        client.query,
        TableName="vet_patients",
        KeyConditionExpression="owner_id = :owner",
        ExpressionAttributeValues={":owner": {"S": owner}},
    )
    return [pet["pet"]["S"] for pet in pets]


class Review(Model):
    class Meta:
        table_name = "book-reviews"

    isbn = UnicodeAttribute(hash_key=True)
    reader = UnicodeAttribute(range_key=True)


def reviewers(isbn):
    return {review.reader for review in Review.scan(Review.isbn == isbn)}  # mistake


def reviewers_by_key(isbn):
    return {review.reader for review in Review.query(isbn)}
