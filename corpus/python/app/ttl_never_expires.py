from datetime import datetime, timedelta, timezone

from app.aws import resource

resets = resource.Table("password_resets")


def request_reset(token):
    expiry = datetime.now(timezone.utc) + timedelta(minutes=30)
    resets.put_item(Item={"token": token, "expires": int(expiry.timestamp() * 1000)})  # mistake


def request_reset_in_seconds(token):
    expiry = datetime.now(timezone.utc) + timedelta(minutes=30)
    resets.put_item(Item={"token": token, "expires": int(expiry.timestamp())})
