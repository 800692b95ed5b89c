from app.aws import client, resource, write_all

prices = resource.Table("PriceList")


def _upserts(changes):
    items = [{"row_id": {"S": row_id}, "state": {"S": state}} for row_id, state in changes.items()]
    return {"shipments_replica": [{"PutRequest": {"Item": item}} for item in items]}


def replicate(commits):
    leftovers = []
    for changes in commits:
        leftovers.append(client.batch_write_item(RequestItems=_upserts(changes))["UnprocessedItems"])
    for requests in leftovers:
        while requests:
            requests = client.batch_write_item(RequestItems=requests)["UnprocessedItems"]  # mistake


def replicate_in_order(commits):
    for changes in commits:
        write_all(client, _upserts(changes))


def _listing(list_prices):
    return {prices.name: [{"PutRequest": {"Item": {"Sku": sku, "Pence": p}}} for sku, p in list_prices.items()]}


def publish_prices(list_prices, offers):
    remaining = resource.batch_write_item(RequestItems=_listing(list_prices))["UnprocessedItems"]
    for sku, pence in offers.items():
        prices.put_item(Item={"Sku": sku, "Pence": pence, "OnOffer": True})
    while remaining:
        remaining = resource.batch_write_item(RequestItems=remaining)["UnprocessedItems"]  # mistake


def publish_prices_in_order(list_prices, offers):
    write_all(resource, _listing(list_prices))
    for sku, pence in offers.items():
        prices.put_item(Item={"Sku": sku, "Pence": pence, "OnOffer": True})
