import time

from app.aws import client, resource

sessions = resource.Table("WebSessions")


def log_in(token, user):
    now = int(time.time())
    sessions.put_item(Item={"token": token, "user": user, "createdAt": now, "expiresAt": now + 3600})  # mistake


def log_in_with_ttl(token, user):
    now = int(time.time())
    sessions.put_item(Item={"token": token, "user": user, "createdAt": now, "ttl": now + 3600})


def _forecast(city, summary):
    return {"City": {"S": city}, "Summary": {"S": summary}}


def cache_forecast(city, summary):
    until = {"N": str(int(time.time()) + 900)}
    client.put_item(TableName="forecast-cache", Item={**_forecast(city, summary), "TTL": until})  # mistake


def cache_forecast_with_ttl(city, summary):
    until = {"N": str(int(time.time()) + 900)}
    client.put_item(TableName="forecast-cache", Item={**_forecast(city, summary), "TimeToLive": until})
