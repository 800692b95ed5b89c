"""Whole runs of pytest. Each starts a server, so each checks several things."""

import json
import os
import re
import select
import subprocess
import sys

import pytest

LOAD = "hotpart_load = template.yaml"
CARELESS = """
    from shop import orders

    def test_drops_a_write():
        orders.place_carelessly("12")

    def test_is_careful():
        orders.place_all("12")
        assert orders.table.scan()["Count"] == 2
    """


def outcomes(run):
    """Such as "1 failed, 2 passed"."""
    found = re.search(r"(?m)^=+ (.*) in [\d.]+s", run.stdout)
    assert found, run.stdout
    return re.sub(r", \d+ warnings?", "", found[1])


def test_each_test_sees_what_the_fixtures_of_its_scopes_wrote(project):
    project.configure(LOAD, "hotpart_clock = manual", "hotpart_now = 2030-01-01")
    project.write(
        "conftest.py",
        """
        import pytest
        from shop import orders

        orders.place("import")

        @pytest.fixture(scope="session")
        def late():
            assert orders.ids() == ["import"]
            orders.place("late")
            yield
            assert "late" in orders.ids() and "module" not in orders.ids()

        @pytest.fixture(scope="session")
        def later():
            orders.table.update_item(Key=orders.item("later"), AttributeUpdates={"n": {"Action": "ADD", "Value": 1}})

        @pytest.fixture(scope="session", params=["x", "y"])
        def varying(request):
            orders.place(request.param)
            yield request.param
            orders.table.delete_item(Key=orders.item(request.param))
        """,
    )
    project.write("a/__init__.py", "")
    project.write(
        "a/conftest.py",
        """
        import pytest
        from shop import orders

        @pytest.fixture(scope="package")
        def package():
            orders.place("package")
        """,
    )
    project.write(
        "a/test_first.py",
        """
        import threading
        import unittest
        import pytest
        from hotpart import HotpartError
        from shop import orders

        pytestmark = pytest.mark.hotpart(now="2031-01-01")

        @pytest.fixture(scope="module", autouse=True)
        def module(hotpart):
            hotpart.resource.Table("Orders").put_item(Item=orders.item("module"))
            hotpart.advance_clock(days=1)
            yield
            assert orders.ids() == ["import", "late", "later", "module", "package"]

        def test_module(hotpart, request):
            request.addfinalizer(lambda: orders.place("finalizer"))
            assert orders.ids() == ["import", "module"]
            assert str(hotpart.now().date()) == "2031-01-02"

        class TestClass(unittest.TestCase):
            @classmethod
            def setUpClass(cls):
                orders.place("class")

            def test_class(self):
                assert orders.ids() == ["class", "import", "module"]

            @pytest.mark.usefixtures("late", "package")
            def test_late(self):
                assert orders.ids() == ["class", "import", "late", "module", "package"]

        def test_as_it_runs(request):
            orders.place("test")
            request.getfixturevalue("later")
            assert orders.ids() == ["import", "late", "later", "module", "package", "test"]
            assert orders.table.get_item(Key=orders.item("later"))["Item"]["n"] == 1

        go, left = threading.Event(), []

        def test_leaves_work_behind():
            left.append(orders.pool.submit(lambda: go.wait() and orders.place("stray")))

        def test_which_is_refused():
            go.set()
            with pytest.raises(HotpartError, match="after the end of a/test_first.py::test_leaves_work_behind"):
                left[0].result()
        """,
    )
    project.write(
        "a/test_second.py",
        """
        from shop import orders

        def test_package(hotpart):
            assert orders.ids() == ["import", "late", "later", "package"]
            assert str(hotpart.now().date()) == "2030-01-01"
        """,
    )
    project.write(
        "b/test_third.py",
        """
        import pytest
        from shop import orders

        @pytest.fixture(scope="module", autouse=True)
        def module():
            orders.place("third")

        def test_session(varying):
            assert orders.ids() == ["import", "late", "later", "third", varying]
        """,
    )
    run = project.pytest()
    assert (outcomes(run), run.returncode) == ("9 passed", 0), run.stdout


def test_a_finding_fails_its_own_test_on_a_worker_and_the_run_ends_with_one_report(project):
    project.configure(LOAD, "hotpart_inject = partial-batches", "hotpart_seed = 1", "hotpart_output = out.json")
    project.write("tests/test_shop.py", CARELESS)
    project.write(
        "tests/test_more.py",
        """
        import unittest
        import pytest
        from shop import orders

        def test_fails_by_itself():
            orders.place_carelessly("12")
            assert False

        class TestCase(unittest.TestCase):
            def test_drops_one_too(self):
                orders.place_carelessly("12")

        @pytest.fixture
        def bad_tear_down():
            yield
            orders.place("1", expires=10**13)

        def test_tears_down_badly(bad_tear_down):
            pass

        @pytest.mark.hotpart(injekt="all")
        def test_has_a_bad_marker():
            pass

        attempts = []

        @pytest.mark.flaky(reruns=1)
        def test_starts_afresh_when_rerun():
            attempts.append(orders.ids())
            orders.place("1")
            assert attempts == [[], []]
        """,
    )
    plugins = ["-p", "xdist.plugin", "-p", "pytest_rerunfailures"]
    run = project.pytest(*plugins, "-n2", "--show-capture=no", folder="tests", HOTPART_SEED="42")

    assert (outcomes(run), run.returncode) == ("3 failed, 3 passed, 2 errors, 1 rerun", 1), run.stdout
    sections = dict(re.findall(r"(?ms)^_{3,} (.*?) _{3,}$(.*?)(?=^[_=]{3,} )", run.stdout))
    for test in ("test_drops_a_write", "TestCase.test_drops_one_too"):
        assert re.search(r"(?s)dropped-unprocessed.*\.\./shop/orders.py:\d+.*42.*partial-batches", sections[test])
    assert re.search(r"(?s)assert False.*42.*partial-batches", sections["test_fails_by_itself"])
    assert "dropped-unprocessed" not in sections["test_fails_by_itself"]
    assert "ttl-never-expires" in sections["ERROR at teardown of test_tears_down_badly"]
    assert "and not injekt" in sections["ERROR at setup of test_has_a_bad_marker"]
    assert "traceback entries are hidden" not in run.stdout
    assert len(re.findall(r"(?m)^=+ Hotpart =+$", run.stdout)) == 1
    assert "Replay with --hotpart-seed=42" in run.stdout
    findings = json.loads((project.folder / "out.json").read_text())["findings"]
    tests = {source["test"] for each in findings if each["rule"] == "dropped-unprocessed" for source in each["sources"]}
    assert tests == {"tests/test_shop.py::test_drops_a_write", "tests/test_more.py::TestCase::test_drops_one_too"}


def test_it_uses_the_server_of_check_and_can_run_twice_in_one_process(project):
    project.configure(LOAD, "hotpart_environment = Notebook", "hotpart_output = unused.json")
    project.write(
        "test_shop.py",
        """
        import os
        from shop import orders

        def test_it(hotpart):
            assert hotpart.endpoint == os.environ["HOTPART_ENDPOINT"]
            assert (os.environ["MAIN_TABLE"], orders.NAME) == ("notes-dev", "Orders")
            assert orders.ids() == []
            orders.place("1")
        """,
    )
    project.write(
        "twice.py",
        """
        import os, pytest
        from hotpart import HotpartError

        assert [pytest.main([]), pytest.main([])] == [0, 0]
        assert "MAIN_TABLE" not in os.environ
        from shop import orders
        with pytest.raises(HotpartError, match="run that has ended"):
            orders.ids()
        """,
    )
    run = project.run("-m", "hotpart", "check", "--", sys.executable, "twice.py", ORDERS_TABLE="Orders")
    assert run.returncode == 0, run.stdout
    assert "check runs the server, so give it --output." in run.stdout


def test_the_reports_verdict_is_the_runs(project):
    project.write("test_shop.py", CARELESS)
    project.write("conftest.py", "def pytest_collection_modifyitems(items): items[0].add_marker('xfail')")
    run = project.pytest("--hotpart-load=template.yaml", "--hotpart-inject=partial-batches")
    assert (outcomes(run), run.returncode) == ("1 passed, 1 xfailed", 1), run.stdout
    assert re.search(r"(?s)= Hotpart =.*dropped-unprocessed.*Hotpart fails the run", run.stdout)


def test_a_run_that_makes_no_call_passes(project):
    project.write("test_sums.py", "def test_sum(): assert 1 + 1 == 2")
    run = project.pytest("--hotpart")
    assert (outcomes(run), run.returncode) == ("1 passed", 0), run.stdout


def test_a_project_that_does_not_ask_is_unchanged(project, decoy):
    project.write(
        "test_own.py",
        """
        import os, sys, pytest

        @pytest.fixture
        def hotpart():
            return "its own"

        def test_it(hotpart):
            assert hotpart == "its own"
            assert "botocore" not in sys.modules
        """,
    )
    run = project.pytest(HOTPART_HOME="nowhere", HOTPART_ENDPOINT=decoy.url, HOTPART_SEED="1")
    assert (outcomes(run), run.returncode) == ("1 passed", 0), run.stdout
    assert "= Hotpart =" not in run.stdout
    assert decoy.requests == []


@pytest.mark.parametrize("workers", ["-n0", "-n1"])
def test_with_no_settings_only_the_tests_that_ask_are_redirected(project, decoy, workers):
    project.write(
        "test_some.py",
        f"""
        import boto3, pytest
        from botocore.exceptions import NoCredentialsError

        client = boto3.client("dynamodb", endpoint_url="{decoy.url}", region_name="eu-west-2")

        def test_asks_as_it_runs(request):
            request.getfixturevalue("hotpart")
            assert client.list_tables()["TableNames"] == []

        def test_asks(hotpart):
            assert client.list_tables()["TableNames"] == []

        @pytest.mark.hotpart
        def test_is_marked():
            assert client.list_tables()["TableNames"] == []

        def test_does_not_ask():
            with pytest.raises(NoCredentialsError):
                client.list_tables()

        test_asks_again = test_asks_as_it_runs
        """,
    )
    run = project.pytest("-p", "xdist.plugin", workers)
    assert (outcomes(run), run.returncode) == ("5 passed", 0), run.stdout
    assert "= Hotpart =" in run.stdout
    assert decoy.requests == []


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("hotpart_mode = quick", "mode must be one of instant, production, and not 'quick'"),
        ("hotpart_seed = x", "seed must be a whole number"),
        (f"hotpart_seed = {2**63}", "seed must be a whole number of 64 bits"),
        ("hotpart_now = noon", "now must be a time"),
        ("hotpart_table_names = Orders", "table_names takes LOGICAL_ID=NAME"),
        ("hotpart_inject = gremlins", "gremlins"),
        ("hotpart_load = missing.yaml", "missing.yaml"),
        (f"{LOAD}\nhotpart_environment = Shopp", "environment must be one of shared, none, "),
    ],
)
def test_a_bad_setting_gets_one_message(project, setting, message):
    project.configure(setting, "hotpart_output = out.json")
    project.write("test_shop.py", CARELESS)
    # Under pytest 7, pluggy repeats any usage error as a warning.
    run = project.pytest(PYTHONWARNINGS="ignore:A plugin raised an exception")
    assert run.returncode == pytest.ExitCode.USAGE_ERROR
    [line] = run.stdout.strip().splitlines()
    assert line.startswith("ERROR: hotpart: ")
    assert message in line
    assert not (project.folder / "out.json").exists()


def test_tests_that_would_run_at_once_in_one_process_are_refused(project):
    project.write("test_it.py", "import pytest\n@pytest.mark.asyncio_cooperative\nasync def test_it(hotpart): pass")
    run = project.pytest()
    assert run.returncode == pytest.ExitCode.USAGE_ERROR
    assert "pytest-asyncio-cooperative would run test_it.py::test_it concurrently" in run.stdout


def test_a_server_that_dies_gets_one_message(project):
    project.configure(LOAD)
    project.write(
        "test_shop.py",
        """
        from hotpart._run import Run
        from shop import orders

        def test_before():
            orders.place("1")

        def test_during():
            orders.place("1")
            Run.active.attend._process.kill()
            Run.active.attend._process.wait()
            orders.place("2")

        def test_after():
            orders.place("1")
        """,
    )
    run = project.pytest()
    assert (outcomes(run), run.returncode) == ("1 passed, 1 skipped", pytest.ExitCode.INTERRUPTED), run.stdout
    assert run.stdout.count("has stopped answering") == 1
    assert "Traceback" not in run.stdout


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="It needs pidfd_open, to wait for the server to end.")
def test_the_server_ends_with_a_runner_that_is_killed_though_its_fork_lives_on(project):
    project.write(
        "test_it.py",
        """
        import os, sys
        from hotpart._run import Run

        def test_it(hotpart):
            if os.fork():
                print("The server is", Run.active.attend._process.pid, flush=True)
            sys.stdin.read()
            os._exit(0)
        """,
    )
    command = [sys.executable, "-m", "pytest", "-s"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=project.folder, env=project.environment, **pipes) as runner:
        server = int(next(line for line in runner.stdout if "The server is" in line).split()[-1])
        with open(os.pidfd_open(server), "rb", buffering=0) as ending:
            runner.kill()
            assert select.select([ending], [], [], 240)[0] == [ending]
