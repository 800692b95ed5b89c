from app import check_then_put as checks
from app import global_counter as counters
from app import read_modify_write as edits
from app import ttl_never_expires as millis
from app import ttl_wrong_attribute as expiry
from app import update_leaves_stub as stubs
from labels import twins


@twins("read-modify-write", edits.redeem, edits.redeem_if_unchanged)
def test_gift_card(program, create):
    cards = create("GiftCards", "Code", [{"Code": "XMAS-7Q", "Balance": 5000}])
    program("XMAS-7Q", 1250)
    program("XMAS-7Q", 399)
    assert cards.get_item(Key={"Code": "XMAS-7Q"})["Item"]["Balance"] == 3351


@twins("read-modify-write", edits.add_track, edits.add_track_versioned)
def test_shared_playlist(program, create):
    playlists = create("playlists", "id", [{"id": "party", "tracks": ["Heroes"], "revision": 1}])
    program("party", "Atomic")
    assert playlists.get_item(Key={"id": "party"})["Item"]["tracks"] == ["Heroes", "Atomic"]


@twins("read-modify-write", edits.upvote, edits.upvote_atomically)
def test_question_votes(program, create):
    questions = create("forum_questions", "slug", [{"slug": "tabs", "title": "Tabs or spaces?", "votes": 4}])
    for _ in range(3):
        program("tabs")
    assert questions.get_item(Key={"slug": "tabs"})["Item"]["votes"] == 7


@twins("check-then-put", checks.book_seat, checks.book_seat_if_free)
def test_seat_booking(program, create):
    create("theatre_seats", "show seat")
    assert program("hamlet", "F12", "ada")
    assert not program("hamlet", "F12", "bo")


@twins("check-then-put", checks.sign_up, checks.sign_up_claiming_email)
def test_unique_email(program, create):
    create("Accounts", "pk", gsis={"ByEmail": ("email", [])})
    assert program("u-ada", "ada@example.com")
    assert program("u-bo", "bo@example.com")
    assert not program("u-eve", "ada@example.com")


@twins("check-then-put", checks.shorten, checks.shorten_if_new)
def test_short_link(program, create):
    create("short-links", "alias")
    assert program("docs", "/manual") == "/manual"
    assert program("docs", "/other") == "/manual"


@twins("update-leaves-stub", stubs.attach_thumbnail, stubs.attach_thumbnail_if_present)
def test_late_thumbnail(program, create):
    album = [{"albumId": "rome", "photoId": name, "caption": name.title(), "bytes": 9000} for name in ["arch", "dome"]]
    photos = create("Photos", "albumId photoId", album)
    stubs.delete_photo("rome", "arch")
    for name in ["arch", "dome"]:
        program("rome", name, f"/thumbs/{name}.jpg")
    assert photos.get_item(Key={"albumId": "rome", "photoId": "dome"})["Item"]["thumbnailUrl"] == "/thumbs/dome.jpg"


@twins("update-leaves-stub", stubs.on_ping, stubs.on_ping_if_connected)
def test_ping_after_disconnect(program, create):
    sockets = create("ws_connections", "connection_id", [{"connection_id": "Lx9=", "user": "ada", "room": "lobby"}])
    program("Lx9=")
    assert sockets.get_item(Key={"connection_id": "Lx9="})["Item"]["pings"] == 1
    stubs.disconnect("Lx9=")
    program("Lx9=")


@twins("update-leaves-stub", stubs.finish_job, stubs.finish_job_if_present)
def test_cancelled_render(program, create):
    running = [{"JobId": name, "State": "RUNNING", "Worker": "w1", "Scene": "a.blend"} for name in ["intro", "outro"]]
    jobs = create("render-jobs", "JobId", running)
    jobs.delete_item(Key={"JobId": "outro"})  # Another service cancels it.
    program("intro")
    program("outro")
    assert {job["State"] for job in jobs.scan()["Items"]} == {"DONE"}


@twins("global-counter", counters.raise_invoice, counters.raise_invoice_per_customer)
def test_invoice_numbers(program, create):
    create("Billing", "pk sk")
    references = [program(customer, 90) for customer in ["acme", "bolt", "crux", "dyne"] * 3]
    assert len(set(references)) == 12


@twins("global-counter", counters.start_ride, counters.start_ride_counting_by_bike)
def test_ride_totals(program, create):
    create("bike_rides", "ride_id")
    stats = create("fleet_stats", "stat")
    for n in range(30):
        program(f"ride-{n:03}", f"B{n % 12:02}")
    assert sum(row["rides"] for row in stats.scan()["Items"]) == 30


@twins("ttl-wrong-attribute", expiry.log_in, expiry.log_in_with_ttl)
def test_web_sessions(program, create):
    sessions = create("WebSessions", "token", ttl="ttl")
    for user in ["ada", "bo", "cy", "di", "ed"]:
        program(f"token-{user}", user)
    assert sessions.get_item(Key={"token": "token-cy"})["Item"]["user"] == "cy"


@twins("ttl-wrong-attribute", expiry.cache_forecast, expiry.cache_forecast_with_ttl)
def test_forecast_cache(program, create):
    cache = create("forecast-cache", "City", ttl="TimeToLive")
    program("Oslo", "snow")
    program("Lima", "fog")
    assert cache.get_item(Key={"City": "Lima"})["Item"]["Summary"] == "fog"


@twins("ttl-never-expires", millis.request_reset, millis.request_reset_in_seconds)
def test_password_reset(program, create, hotpart):
    resets = create("password_resets", "token", ttl="expires")
    program("k3Jd")
    assert resets.get_item(Key={"token": "k3Jd"})["Item"]["expires"] > hotpart.now().timestamp()
