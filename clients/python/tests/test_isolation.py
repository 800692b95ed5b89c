import http.server
import multiprocessing
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from hotpart import ScriptedFault
from shop import orders


@pytest.mark.hotpart(now="2030-01-01")
@pytest.mark.parametrize("order_id", "12")
def test_a_test_sees_no_others_items_time_or_faults(hotpart, order_id):
    orders.place(order_id)
    assert orders.ids() == [order_id]
    assert hotpart.advance_clock(days=1).day == 2
    hotpart.script(ScriptedFault.error("AccessDeniedException").always())


@pytest.fixture(scope="session")
def web_server():
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            orders.place_in_pool(self.path[1:]).result()
            self.send_response(204)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server, ThreadPoolExecutor(1) as pool:
        pool.submit(server.serve_forever, 0.01)
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("order_id", "12")
def test_a_server_of_the_session_follows_the_running_test(hotpart, web_server, order_id):
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{web_server}/{order_id}", b"").close()
    assert orders.ids() == [order_id]
    assert "PutItem" in [pattern["operation"] for pattern in hotpart.report()["patterns"]]


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="There is no fork.")
def test_a_forked_child_shares_the_tests_sandbox():
    child = multiprocessing.get_context("fork").Process(target=orders.place, args=["1"])
    child.start()
    child.join()
    assert orders.ids() == ["1"]
