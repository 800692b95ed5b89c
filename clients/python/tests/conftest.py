import http.server
import os
import subprocess
import sys
import textwrap
import threading
from pathlib import Path

import pytest

# Whatever breaks, a client that escapes Hotpart has no keys and asks nobody for any.
for name in [name for name in os.environ if name.startswith("AWS_") and not name.startswith("AWS_ENDPOINT_URL_")]:
    del os.environ[name]
os.environ.update(AWS_EC2_METADATA_DISABLED="true", AWS_CONFIG_FILE=os.devnull, AWS_SHARED_CREDENTIALS_FILE=os.devnull)

from shop import orders  # noqa: E402

HERE = Path(__file__).parent


@pytest.fixture
def make_order():
    return lambda order_id: orders.table.put_item(Item=orders.item(order_id))


class Decoy(http.server.ThreadingHTTPServer):
    """Stands for any server that is not Hotpart, and keeps what it was sent."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def answer(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.server.requests.append(self.headers)
            self.send_response(200)
            self.send_header("Content-Length", "2")
            self.end_headers()
            self.wfile.write(b"{}")

        do_GET = do_POST = do_PUT = do_CONNECT = answer

        def log_message(self, *_):
            pass

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}"


@pytest.fixture
def decoy():
    with Decoy() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


class Project:
    """A user's project, with the shop and its template, in which pytest runs as a process of its own."""

    def __init__(self, folder, decoy):
        self.folder = folder
        ours = ("HOTPART_ENDPOINT", "HOTPART_TOKEN", "HOTPART_SEED", "HOTPART_XDIST", "PYTEST_", "ORDERS_TABLE")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment.update(
            AWS_ENDPOINT_URL_DYNAMODB=decoy.url,
            AWS_ENDPOINT_URL_DYNAMODB_STREAMS=decoy.url,
            # Each of the other plugins would add to every run's start.
            PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
            PYTEST_PLUGINS="hotpart.pytest_plugin",
            COLUMNS="200",
        )
        self.write("template.yaml", (HERE / "template.yaml").read_text())
        self.write("shop/orders.py", (HERE / "shop/orders.py").read_text())

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")

    def configure(self, *lines):
        self.write("pytest.ini", "\n".join(["[pytest]", "pythonpath = .", *lines]))

    def run(self, *arguments, folder=".", **variables):
        """Runs Python, and returns its status and all that it printed."""
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=self.folder / folder,
            env={**self.environment, **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=240,
        )

    def pytest(self, *arguments, **settings):
        return self.run("-m", "pytest", "-rfE", *arguments, **settings)


@pytest.fixture
def project(tmp_path, decoy):
    return Project(tmp_path, decoy)
