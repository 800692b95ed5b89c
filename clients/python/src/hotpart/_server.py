"""Calls the routes of a running server."""

import json
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlsplit

from hotpart._errors import HotpartError


class Server:
    def __init__(self, endpoint: str) -> None:
        address = urlsplit(endpoint)
        if address.scheme != "http" or not address.hostname:
            raise HotpartError(f"HOTPART_ENDPOINT must be a plain http:// URL, and is {endpoint}.")
        self.endpoint = endpoint.rstrip("/")
        self.is_lost = False
        self._address = address.netloc

    @property
    def loss(self) -> str:
        return f"Hotpart's server at {self.endpoint} has stopped answering."

    def ask(self, method: str, route: str, body: Mapping[str, object] | None = None) -> Any:
        """Calls a route under /_hotpart, and returns its JSON."""
        __tracebackhide__ = True
        content = None if body is None else json.dumps(body, default=str).encode()
        status, reply = self.send(method, f"/_hotpart/{route}", content, {"Content-Type": "application/json"})
        try:
            answer = json.loads(reply or "null")
        except ValueError:
            answer = None
        if status >= 400:
            message = answer.get("message") if isinstance(answer, dict) else None
            raise HotpartError(message or f"{self.endpoint} answered {method} /_hotpart/{route} with {status}.")
        return answer

    def send(self, method: str, path: str, body: bytes | None, headers: Mapping[str, str]) -> tuple[int, bytes]:
        # http.client obeys no proxy variable. A connection for each call is safe in any thread or fork.
        try:
            with closing(HTTPConnection(self._address)) as connection:
                connection.request(method, path, body, dict(headers))
                reply = connection.getresponse()
                return reply.status, reply.read()
        except (OSError, HTTPException):
            self.is_lost = True
            raise HotpartError(self.loss) from None
