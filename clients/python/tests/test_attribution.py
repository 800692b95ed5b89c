import asyncio
import linecache
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import pytest
from botocore.exceptions import ClientError

import helpers
from hotpart import ScriptedFault
from shop import models, orders


@pytest.fixture
def applications_lines(hotpart, pytestconfig):
    """The source of each line that made a call as the application. The test's own calls are in no pattern."""

    def lines():
        sources = [source for pattern in hotpart.report()["patterns"] for source in pattern["sources"]]
        folder = pytestconfig.invocation_params.dir
        return sorted({linecache.getline(str(folder / each["file"]), each["line"]).strip() for each in sources})

    return lines


APPLICATIONS_CALLS = {
    "resource": (lambda: orders.place("1"), "table.put_item(Item={**item(order_id), **more})"),
    "batch_writer": (lambda: orders.place_all(range(60)), "batch.put_item(item(order_id))"),
    "paginator": (lambda: list(orders.pages()), 'return client.get_paginator("scan").paginate('),
    "pool": (lambda: orders.place_in_pool("1").result(), "return pool.submit(table.put_item, Item=item(order_id))"),
    "thread": (lambda: orders.place_in_thread("1"), "thread.start()"),
    "to_thread": (lambda: asyncio.run(orders.place_off_the_loop("1")), "await asyncio.to_thread("),
    "submitted_by_the_test": (lambda: orders.pool.submit(orders.place, "1").result(), "table.put_item(Item={"),
    "pynamodb": (lambda: models.save("1"), 'Order("ada", order_id).save()'),
    "pynamodb_pages": (lambda: list(models.orders()), 'return Order.query("ada", page_size=1)'),
    "helper_in_another_file": (lambda: helpers.arrange("1"), "orders.table.put_item(Item=orders.item(order_id))"),
}


@pytest.mark.parametrize(("act", "line"), APPLICATIONS_CALLS.values(), ids=list(APPLICATIONS_CALLS))
def test_the_applications_call_names_its_line(hotpart, applications_lines, act, line):
    with hotpart.direct():
        orders.place_all("abc")
    act()
    [found] = applications_lines()
    assert found.startswith(line)


def test_a_source_has_the_test_and_a_path_from_the_working_folder(hotpart, request):
    orders.place("1")
    [source] = hotpart.report()["patterns"][0]["sources"]
    assert source["test"] == request.node.nodeid
    assert (request.config.invocation_params.dir / source["file"]).resolve() == request.path.parent / "shop/orders.py"
    assert not source["file"].startswith("/")


def test_a_path_may_hold_any_character(hotpart):
    exec(compile("orders.count_all()\norders.table.put_item(Item=orders.item(1))", "é 100%.py", "exec"))
    sources = [source for pattern in hotpart.report()["patterns"] for source in pattern["sources"]]
    assert ("é 100%.py", 2) in [(source["file"], source["line"]) for source in sources]


async def test_aiobotocores_calls_keep_their_line_in_a_task(hotpart, applications_lines):
    session = pytest.importorskip("aiobotocore.session").get_session()
    async with session.create_client("dynamodb") as client:
        hotpart.script(ScriptedFault.throttle())
        await orders.place_together(client, "12")
        assert (await client.scan(TableName="orders"))["Count"] == 2
    [found] = applications_lines()
    assert found.startswith("calls = [async_client.put_item(")


def put(order_id):
    orders.table.put_item(Item=orders.item(order_id))


def test_the_test_files_calls_to_the_sdk_are_its_own(applications_lines, make_order):
    orders.client.put_item(TableName="orders", Item=orders.typed("client"))
    put("helper in this file")
    make_order("helper in conftest.py")
    with orders.table.batch_writer() as batch:
        batch.put_item(orders.item("batch"))
    with ThreadPoolExecutor(1) as pool:
        pool.submit(orders.table.put_item, Item=orders.item("pool")).result()
        list(pool.map(put, ["map"]))
    thread = threading.Thread(target=put, args=["thread"])
    thread.start()
    thread.join()
    assert sum(page["Count"] for page in orders.client.get_paginator("scan").paginate(TableName="orders")) == 7
    assert applications_lines() == []


def test_a_library_between_makes_it_the_applications(applications_lines):
    models.Order("ada", "1").save()
    assert applications_lines() == ['models.Order("ada", "1").save()']


@pytest.mark.parametrize("call", [orders.call_back, lambda act: orders.pool.submit(orders.call_back, act).result()])
def test_so_does_the_application_around(applications_lines, call):
    call(lambda: put("1"))
    assert applications_lines() == ["orders.table.put_item(Item=orders.item(order_id))"]


def test_so_does_an_item_that_the_application_adds_to_the_tests_batch(applications_lines):
    with orders.table.batch_writer() as batch:
        orders.fill(batch, "12")
    assert applications_lines() == ["batch.put_item(item(order_id))"]


def test_no_fault_strikes_a_direct_block_or_the_fixtures_client(hotpart):
    hotpart.script(ScriptedFault.error("AccessDeniedException").always())
    with hotpart.direct():
        helpers.arrange("1")
        models.save("2")
        orders.place_in_pool("3").result()
    orders.call_back(lambda: hotpart.client.put_item(TableName="orders", Item=orders.typed("4")))
    with pytest.raises(ClientError, match="AccessDeniedException"):
        orders.place("5")
    assert orders.table.scan()["Count"] == 4


@pytest.fixture
def arranged(hotpart):
    hotpart.script(ScriptedFault.error("AccessDeniedException").always())
    orders.place("1")
    orders.place_in_pool("2").result()
    yield
    assert orders.ids() == ["1", "2"]


@pytest.fixture
async def arranged_on_the_loop():
    await orders.place_off_the_loop("1")


def test_a_fixtures_calls_are_the_tests_own(arranged):
    with pytest.raises(ClientError, match="AccessDeniedException"):
        orders.place("3")


def test_even_if_it_is_set_up_as_the_test_runs(request, applications_lines):
    request.getfixturevalue("arranged")
    assert applications_lines() == []


async def test_or_is_async(arranged_on_the_loop, applications_lines):
    assert orders.table.scan()["Count"] == 1
    assert applications_lines() == []


@pytest.fixture
def background_work():
    go = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(lambda: go.wait() and orders.place("1"))
        yield lambda: go.set() or done.result()
        go.set()


def test_work_that_outlasts_its_fixtures_set_up_is_the_applications(background_work, applications_lines):
    background_work()
    assert len(applications_lines()) == 1


class SetUpAndTearDown:
    @pytest.fixture(autouse=True)
    def deny_the_application(self, hotpart):
        hotpart.script(ScriptedFault.error("AccessDeniedException").always())

    def test_are_the_tests_own(self):
        self.addCleanup(orders.place, "cleanup")
        with pytest.raises(ClientError, match="AccessDeniedException"):
            orders.place("2")

    def tearDown(self):
        assert orders.ids() == ["1"]


class TestUnittest(SetUpAndTearDown, unittest.TestCase):
    def setUp(self):
        orders.place("1")


class TestAsyncUnittest(SetUpAndTearDown, unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        await orders.place_off_the_loop("1")
