from app import innocent as app
from labels import innocent


@innocent("read-modify-write")
def test_two_deliberate_statuses(create):
    permits = create("Permits", "permitId", [{"permitId": "p1", "applicant": "Ada", "site": "Elm Rd", "status": "NEW"}])
    assert app.issue_permit("p1") == "Ada may build at Elm Rd"
    assert permits.get_item(Key={"permitId": "p1"})["Item"]["status"] == "ISSUED"


@innocent("read-modify-write")
def test_unrelated_value(create):
    kiosks = create("kiosks", "id", [{"id": "k1", "label": "North gate", "sales": 31}])
    app.rename_kiosk("k1", "Car park")
    assert kiosks.get_item(Key={"id": "k1"})["Item"]["label"] == "Car park"


@innocent("low-cardinality-key")
def test_one_customer_with_600_orders(create):
    create("CustomerOrders", "customer orderNo", [{"customer": "test", "orderNo": f"{n:05}"} for n in range(600)])
    assert app.recent_orders("test")[0]["orderNo"] == "00599"


@innocent("update-leaves-stub")
def test_upserted_counter(create):
    quotas = create("api_usage", "tenant")
    app.count_request("acme")
    app.count_request("acme")
    app.reset_usage("acme")
    app.count_request("acme")
    assert quotas.get_item(Key={"tenant": "acme"})["Item"]["calls"] == 1


@innocent("scan-on-hot-path")
def test_job_that_scans_once(create, hotpart):
    create("AssetRegister", "tag", [{"tag": f"A{n:03}", "bookValue": 10} for n in range(40)])
    hotpart.inject("short-pages")
    assert app.year_end_valuation() == 400


@innocent("unpadded-sort-key")
def test_ids_that_are_never_ordered(create):
    create("team-members", "PK SK")
    for user_id in range(1, 13):
        app.join_team("TEAM#ops", user_id)
    assert app.team_members("TEAM#ops") == {f"USER#{user_id}" for user_id in range(1, 13)}


@innocent("describe-per-request")
def test_waiting_for_a_table(create):
    migrations = create("schema_migrations", "name")
    app.migrate(["add-users", "add-teams", "add-roles"])
    assert migrations.scan()["Count"] == 3
