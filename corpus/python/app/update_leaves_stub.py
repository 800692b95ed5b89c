import time
from contextlib import suppress

from boto3.dynamodb.conditions import Attr

from app.aws import ConditionFailed, client, resource

photos = resource.Table("Photos")
sockets = resource.Table("ws_connections")


def delete_photo(album, photo):
    photos.delete_item(Key={"albumId": album, "photoId": photo})


def attach_thumbnail(album, photo, url):
    photos.update_item(  # mistake
        Key={"albumId": album, "photoId": photo},
        UpdateExpression="SET thumbnailUrl = :url",
        ExpressionAttributeValues={":url": url},
    )


def attach_thumbnail_if_present(album, photo, url):
    with suppress(ConditionFailed):
        photos.update_item(
            Key={"albumId": album, "photoId": photo},
            UpdateExpression="SET thumbnailUrl = :url",
            ConditionExpression=Attr("photoId").exists(),
            ExpressionAttributeValues={":url": url},
        )


def disconnect(connection_id):
    sockets.delete_item(Key={"connection_id": connection_id})


def on_ping(connection_id):
    sockets.update_item(  # mistake
        Key={"connection_id": connection_id},
        UpdateExpression="SET last_ping = :now ADD pings :one",
        ExpressionAttributeValues={":now": int(time.time()), ":one": 1},
    )


def on_ping_if_connected(connection_id):
    with suppress(ConditionFailed):
        sockets.update_item(
            Key={"connection_id": connection_id},
            UpdateExpression="SET last_ping = :now ADD pings :one",
            ConditionExpression="attribute_exists(connection_id)",
            ExpressionAttributeValues={":now": int(time.time()), ":one": 1},
        )


def _completion(job_id):
    return {
        "TableName": "render-jobs",
        "Key": {"JobId": {"S": job_id}},
        "UpdateExpression": "SET #state = :done REMOVE Worker",
        "ExpressionAttributeNames": {"#state": "State"},
        "ExpressionAttributeValues": {":done": {"S": "DONE"}},
    }


def finish_job(job_id):
    client.update_item(**_completion(job_id))  # mistake


def finish_job_if_present(job_id):
    with suppress(ConditionFailed):
        client.update_item(**_completion(job_id), ConditionExpression="attribute_exists(JobId)")
