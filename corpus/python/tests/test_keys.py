from app import low_cardinality_key as crowding
from app import unpadded_sort_key as ordering
from labels import twins


@twins(
    "low-cardinality-key",
    (crowding.open_ticket, "status openedAt"),
    (crowding.open_ticket_by_team, "teamStatus openedAt"),
)
def test_ticket_queue(program, create):
    open_ticket, index_keys = program
    tickets = create("SupportTickets", "ticketId", gsis={"Queue": index_keys})
    for n in range(60):
        open_ticket(f"T-{n:04}", f"team-{n % 20:02}", ["NEW", "WAITING", "URGENT"][n % 3], f"2026-03-02T08:{n:02}:00Z")
    assert tickets.scan(IndexName="Queue")["Count"] == 60


@twins("low-cardinality-key", crowding.audit, crowding.audit_sharded)
def test_audit_feed(program, create):
    trail = create("audit_trail", "entry_id", gsis={"by_time": "feed logged_at:N"})
    for n in range(64):
        program(f"e{n * 7919:06x}", 1772400000 + n)
    assert trail.scan(IndexName="by_time")["Count"] == 64


@twins("low-cardinality-key", crowding.list_item, crowding.list_item_by_seller)
def test_overloaded_listings(program, create):
    market = create("marketplace", "PK SK", gsis={"GSI1": "GSI1PK GSI1SK"})
    for n in range(25):
        crowding.add_seller(f"s{n:02}", f"seller{n}@example.com")
    for n in range(65):
        program(f"l{n:03}", f"s{n % 25:02}", f"2026-02-{n % 28 + 1:02}")
    assert market.scan(IndexName="GSI1")["Count"] == 90


@twins("unpadded-sort-key", ordering.Wiki, ordering.PaddedWiki)
def test_wiki_versions(program, create):
    create("WikiPages", "pk sk")
    wiki = program()
    for version in range(1, 13):
        wiki.save("PAGE#home", version, f"draft {version}")
    assert wiki.latest("PAGE#home").startswith("draft")


@twins("unpadded-sort-key", ordering.MoveLog, ordering.PaddedMoveLog)
def test_chess_catch_up(program, create):
    create("chess_moves", "game ply")
    log = program()
    for ply in range(1, 16):
        log.append("g-ada-bo", ply)
    assert log.since("g-ada-bo", 7)[:2] == [8, 9]


@twins("unpadded-sort-key", ordering.Leaderboard, ordering.PaddedLeaderboard)
def test_arcade_podium(program, create):
    create("arcade-scores", "cabinet rank_key")
    board = program()
    for player, points in {"ada": 9800, "bo": 12500, "cy": 870, "di": 4300, "ed": 150}.items():
        board.submit("pinball", player, points)
    assert "ada" in board.podium("pinball")
