"""The assertions hold for both versions, so they overlook the harm that a hazard does to the careless one."""

from app import acts_on_stale_read as stale
from app import conflict_not_retried as conflicts
from app import dropped_unprocessed as dropped
from app import retry_undoes_write as undoing
from app import unfinished_pagination as pages
from app import update_applied_twice as twice
from labels import twins

from hotpart import ScriptedFault

CONFLICT = ScriptedFault.error("TransactionCanceledException").on("TransactWriteItems")


@twins("update-applied-twice", twice.award_points, twice.award_points_once)
def test_loyalty_points(program, create, hotpart):
    members = create("LoyaltyMembers", "memberId", [{"memberId": "m-ada", "points": 100}])
    hotpart.script(ScriptedFault.lost_reply().nth(2))
    for purchase in ["p-a", "p-b", "p-c"]:
        program("m-ada", purchase, 10)
    assert members.get_item(Key={"memberId": "m-ada"})["Item"]["points"] >= 130


@twins("update-applied-twice", twice.record_checkpoint, twice.record_checkpoint_once)
def test_parcel_route(program, create, hotpart):
    parcels = create("parcel-tracking", "barcode", [{"barcode": "JD0146", "route": ["Leeds"]}])
    hotpart.script(ScriptedFault.lost_reply())
    program("JD0146", "Derby")
    assert parcels.get_item(Key={"barcode": "JD0146"})["Item"]["route"][:2] == ["Leeds", "Derby"]


@twins("update-applied-twice", twice.pick_stock, twice.pick_stock_once)
def test_stock_picking(program, create, hotpart):
    key = {"PK": "SKU#kettle", "SK": "STOCK"}
    warehouse = create("warehouse", "PK SK", [{**key, "on_hand": 20}])
    hotpart.script(ScriptedFault.lost_reply())
    program("pick-581", "kettle", 3)
    assert 0 <= warehouse.get_item(Key=key)["Item"]["on_hand"] <= 17


@twins("conflict-not-retried", conflicts.track_opens, conflicts.track_opens_retrying)
def test_mail_opens(program, create, hotpart):
    events = create("MailEvents", "pk sk")
    hotpart.script(CONFLICT.nth(3))
    program([{"mail": mail, "recipient": name} for mail in ["spring", "summer"] for name in ["ada", "bo", "cy", "bo"]])
    rows = events.scan()["Items"]
    assert sum(row.get("opens", 0) for row in rows) == sum(row["sk"] != "SUMMARY" for row in rows) >= 5


@twins("conflict-not-retried", conflicts.transfer, conflicts.transfer_retrying)
def test_wallet_transfer(program, create, hotpart):
    wallets = create("wallets", "wallet_id", [{"wallet_id": name, "cents": 500} for name in ["ada", "bo"]])
    assert program("ada", "bo", 120) == "paid"
    hotpart.script(CONFLICT)
    program("bo", "ada", 45)
    assert sum(wallet["cents"] for wallet in wallets.scan()["Items"]) == 1000


@twins("retry-undoes-write", undoing.replicate, undoing.replicate_in_order)
def test_change_replication(program, create, hotpart):
    replica = create("shipments_replica", "row_id")
    hotpart.inject("partial-batches")
    program([dict.fromkeys(["s-a", "s-b", "s-c", "s-d"], state) for state in ["packed", "sent"]])
    assert replica.scan()["Count"] == 4


@twins("retry-undoes-write", undoing.publish_prices, undoing.publish_prices_in_order)
def test_price_list(program, create, hotpart):
    prices = create("PriceList", "Sku")
    hotpart.inject("partial-batches")
    program({"tea": 300, "jam": 250, "oats": 180}, {"tea": 270, "jam": 200, "oats": 150})
    assert {row["Sku"] for row in prices.scan()["Items"]} == {"tea", "jam", "oats"}


@twins("acts-on-stale-read", stale.post_recipe, stale.post_recipe_consistently)
def test_recipe_posting(program, create, hotpart):
    recipes = create("Recipes", "slug")
    hotpart.inject("stale-reads")
    program("dal", "Tarka dal")
    assert recipes.get_item(Key={"slug": "dal"})["Item"]["title"] == "Tarka dal"


@twins("acts-on-stale-read", stale.close_tab, stale.close_tab_consistently)
def test_bar_tab(program, create, hotpart):
    tabs = create("bar-tabs", "PK SK", [{"PK": "TAB#7", "SK": f"LINE#{d}", "amount": 6} for d in ["ale", "gin"]])
    hotpart.inject("stale-reads")
    program("TAB#7", 2)
    assert tabs.get_item(Key={"PK": "TAB#7", "SK": "BILL"})["Item"]["amount"] >= 12


@twins("unfinished-pagination", pages.hours_worked, pages.hours_worked_paging)
def test_payroll_hours(program, create, hotpart):
    shifts = [{"employee": "ada", "day": f"2026-02-{day:02}", "hours": 8} for day in range(1, 21)]
    create("Timesheets", "employee day", shifts)
    hotpart.inject("short-pages")
    assert program("ada") in range(8, 161, 8)


@twins("unfinished-pagination", pages.export_subscribers, pages.export_subscribers_paging)
def test_subscriber_export(program, create, hotpart):
    addresses = {f"reader{n}@example.com" for n in range(15)}
    create("newsletter", "address", [{"address": address} for address in sorted(addresses)])
    hotpart.inject("short-pages")
    assert set() < program() <= addresses


@twins("dropped-unprocessed", dropped.ingest, dropped.ingest_all)
def test_freezer_readings(program, create, hotpart):
    readings = create("cold_chain", "probe")
    hotpart.inject("partial-batches")
    program({"door": -15, "floor": -19, "roof": -17, "core": -20})
    assert readings.scan()["Count"] >= 3


@twins("dropped-unprocessed", dropped.translate, dropped.translate_all)
def test_phrase_lookup(program, create, hotpart):
    french = {"yes": "oui", "no": "non", "thanks": "merci"}
    create("Translations", "phraseId", [{"phraseId": phrase, "french": text} for phrase, text in french.items()])
    hotpart.inject("partial-batches")
    assert set() < set(program(list(french)).items()) <= set(french.items())
