import logging

from botocore.exceptions import ClientError

from app.aws import Cancelled, attempts, client, documents

log = logging.getLogger(__name__)


def _is_conflict(error):
    return any(reason["Code"] == "TransactionConflict" for reason in error.response.get("CancellationReasons", []))


def _open_event(event):
    row = {"pk": f"MAIL#{event['mail']}", "sk": f"OPEN#{event['recipient']}"}
    tally = {
        "TableName": "MailEvents",
        "Key": {"pk": row["pk"], "sk": "SUMMARY"},
        "UpdateExpression": "ADD opens :one",
        "ExpressionAttributeValues": {":one": 1},
    }
    first = {"TableName": "MailEvents", "Item": row, "ConditionExpression": "attribute_not_exists(pk)"}
    return [{"Put": first}, {"Update": tally}]


def track_opens(events):
    for event in events:
        try:
            documents.transact_write_items(TransactItems=_open_event(event))  # mistake
        except Cancelled:
            log.info("Already counted: %s", event)


def track_opens_retrying(events):
    for event in events:
        for _ in attempts():
            try:
                documents.transact_write_items(TransactItems=_open_event(event))
            except Cancelled as error:
                if _is_conflict(error):
                    continue
                log.info("Already counted: %s", event)
            break


def _leg(wallet, cents):
    update = {
        "TableName": "wallets",
        "Key": {"wallet_id": {"S": wallet}},
        "UpdateExpression": "ADD cents :change",
        "ConditionExpression": "cents >= :least",
        "ExpressionAttributeValues": {":change": {"N": str(cents)}, ":least": {"N": str(max(0, -cents))}},
    }
    return {"Update": update}


def transfer(payer, payee, cents):
    try:
        client.transact_write_items(TransactItems=[_leg(payer, -cents), _leg(payee, cents)])  # mistake
    except ClientError:
        return "declined"
    return "paid"


def transfer_retrying(payer, payee, cents):
    for _ in attempts():
        try:
            client.transact_write_items(TransactItems=[_leg(payer, -cents), _leg(payee, cents)])
            return "paid"
        except ClientError as error:
            if not _is_conflict(error):
                return "declined"
