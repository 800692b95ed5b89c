from zlib import crc32

from app.aws import client, resource

tickets = resource.Table("SupportTickets")
market = resource.Table("marketplace")


def open_ticket(ticket_id, team, status, opened_at):
    ticket = {"ticketId": ticket_id, "team": team, "status": status, "openedAt": opened_at}
    tickets.put_item(Item=ticket)  # mistake


def open_ticket_by_team(ticket_id, team, status, opened_at):
    ticket = {"ticketId": ticket_id, "team": team, "status": status, "openedAt": opened_at}
    tickets.put_item(Item={**ticket, "teamStatus": f"{team}#{status}"})


def _audit_entry(entry_id, at, feed):
    return {"entry_id": {"S": entry_id}, "logged_at": {"N": str(at)}, "feed": {"S": feed}}


def audit(entry_id, at):
    client.put_item(TableName="audit_trail", Item=_audit_entry(entry_id, at, "ALL"))  # mistake


def audit_sharded(entry_id, at):
    shard = crc32(entry_id.encode()) % 10
    client.put_item(TableName="audit_trail", Item=_audit_entry(entry_id, at, f"ALL#{shard}"))


def add_seller(seller, email):
    market.put_item(Item={"PK": f"SELLER#{seller}", "SK": "PROFILE", "GSI1PK": f"EMAIL#{email}", "GSI1SK": "SELLER"})


def list_item(listing, seller, day):
    market.put_item(Item={"PK": f"LISTING#{listing}", "SK": "INFO", "GSI1PK": "LISTING", "GSI1SK": day})  # mistake


def list_item_by_seller(listing, seller, day):
    market.put_item(Item={"PK": f"LISTING#{listing}", "SK": "INFO", "GSI1PK": f"SELLER#{seller}", "GSI1SK": day})
