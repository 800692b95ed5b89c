from app.aws import client, get_all, resource, write_all


def _samples(readings):
    items = [{"probe": {"S": probe}, "celsius": {"N": str(celsius)}} for probe, celsius in readings.items()]
    return {"cold_chain": [{"PutRequest": {"Item": item}} for item in items]}


def ingest(readings):
    client.batch_write_item(RequestItems=_samples(readings))  # mistake


def ingest_all(readings):
    write_all(client, _samples(readings))


def translate(phrases):
    keys = [{"phraseId": phrase} for phrase in phrases]
    rows = resource.batch_get_item(RequestItems={"Translations": {"Keys": keys}})["Responses"]  # mistake
    return {row["phraseId"]: row["french"] for row in rows["Translations"]}


def translate_all(phrases):
    keys = [{"phraseId": phrase} for phrase in phrases]
    return {row["phraseId"]: row["french"] for row in get_all(resource, "Translations", keys)}
