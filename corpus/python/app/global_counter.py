from app.aws import client, resource

billing = resource.Table("Billing")


def _increment(pk):
    return {
        "Key": {"pk": pk, "sk": "SEQUENCE"},
        "UpdateExpression": "ADD lastNumber :one",
        "ExpressionAttributeValues": {":one": 1},
        "ReturnValues": "UPDATED_NEW",
    }


def raise_invoice(customer, total):
    number = billing.update_item(**_increment("INVOICES"))["Attributes"]["lastNumber"]  # mistake
    billing.put_item(Item={"pk": f"CUSTOMER#{customer}", "sk": f"INVOICE#{int(number):08}", "total": total})
    return f"{customer}-{number}"


def raise_invoice_per_customer(customer, total):
    number = billing.update_item(**_increment(f"CUSTOMER#{customer}"))["Attributes"]["lastNumber"]
    billing.put_item(Item={"pk": f"CUSTOMER#{customer}", "sk": f"INVOICE#{int(number):08}", "total": total})
    return f"{customer}-{number}"


def _tally(name):
    return {
        "TableName": "fleet_stats",
        "Key": {"stat": {"S": name}},
        "UpdateExpression": "SET rides = if_not_exists(rides, :zero) + :one",
        "ExpressionAttributeValues": {":zero": {"N": "0"}, ":one": {"N": "1"}},
    }


def start_ride(ride_id, bike):
    client.put_item(TableName="bike_rides", Item={"ride_id": {"S": ride_id}, "bike": {"S": bike}})
    client.update_item(**_tally("total"))  # mistake


def start_ride_counting_by_bike(ride_id, bike):
    client.put_item(TableName="bike_rides", Item={"ride_id": {"S": ride_id}, "bike": {"S": bike}})
    client.update_item(**_tally(f"bike/{bike}"))
