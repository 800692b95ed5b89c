from boto3.dynamodb.conditions import Attr
from pynamodb.attributes import NumberAttribute, UnicodeAttribute
from pynamodb.models import Model

from app.aws import ConditionFailed, attempts, client, resource

playlists = resource.Table("playlists")


def redeem(code, amount):
    card = {"TableName": "GiftCards", "Key": {"Code": {"S": code}}}
    left = int(client.get_item(**card, ConsistentRead=True)["Item"]["Balance"]["N"]) - amount
    if left < 0:
        raise ValueError("Not enough credit")
    client.update_item(  # mistake
        **card, UpdateExpression="SET Balance = :left", ExpressionAttributeValues={":left": {"N": str(left)}}
    )


def redeem_if_unchanged(code, amount):
    card = {"TableName": "GiftCards", "Key": {"Code": {"S": code}}}
    seen = client.get_item(**card, ConsistentRead=True)["Item"]["Balance"]
    left = int(seen["N"]) - amount
    if left < 0:
        raise ValueError("Not enough credit")
    client.update_item(
        **card,
        UpdateExpression="SET Balance = :left",
        ConditionExpression="Balance = :seen",
        ExpressionAttributeValues={":left": {"N": str(left)}, ":seen": seen},
    )


def add_track(playlist_id, track):
    playlist = playlists.get_item(Key={"id": playlist_id})["Item"]
    playlist["tracks"].append(track)
    playlists.put_item(Item=playlist)  # mistake


def add_track_versioned(playlist_id, track):
    for _ in attempts():
        playlist = playlists.get_item(Key={"id": playlist_id}, ConsistentRead=True)["Item"]
        playlist["tracks"].append(track)
        seen = playlist["revision"]
        try:
            playlists.put_item(Item={**playlist, "revision": seen + 1}, ConditionExpression=Attr("revision").eq(seen))
            return
        except ConditionFailed:
            continue


class Question(Model):
    class Meta:
        table_name = "forum_questions"

    slug = UnicodeAttribute(hash_key=True)
    title = UnicodeAttribute()
    votes = NumberAttribute(default=0)


def upvote(slug):
    question = Question.get(slug)
    question.votes += 1
    question.save()  # mistake


def upvote_atomically(slug):
    question = Question.get(slug)
    question.update(actions=[Question.votes.add(1)], condition=Question.slug.exists())
