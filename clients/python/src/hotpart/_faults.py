from __future__ import annotations

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

KeyValue = str | int | Decimal | bytes | Mapping[str, str | bytes]

_MOST_TIMES = 2**31 - 1


@dataclass(frozen=True)
class ScriptedFault:
    """A failure or delay for `hotpart.script`. It strikes the next call, once, unless narrowed or repeated.

    Each method returns a changed copy: `ScriptedFault.throttle().on("PutItem").nth(2).times(3)`.
    """

    members: Mapping[str, object]
    """The fault as the faults route takes it."""

    @staticmethod
    def error(code: str) -> ScriptedFault:
        """Fails the call with one of DynamoDB's error codes, such as `InternalServerError`."""
        return ScriptedFault({"error": code})

    @staticmethod
    def throttle() -> ScriptedFault:
        """Fails the call as a hot partition would."""
        return ScriptedFault.error("ProvisionedThroughputExceededException")

    @staticmethod
    def lost_reply() -> ScriptedFault:
        """Applies the call, and then answers it with a 500."""
        return ScriptedFault.error("InternalServerError")._with(afterApplying=True)

    @staticmethod
    def delay(delay: timedelta) -> ScriptedFault:
        """Applies the call, and holds its reply back for this much real time."""
        return ScriptedFault({"latencyMillis": delay // timedelta(milliseconds=1)})

    def on(self, operation: str) -> ScriptedFault:
        """Matches only calls of an operation, such as `PutItem`."""
        return self._with(operation=operation)

    def table(self, name: str) -> ScriptedFault:
        """Matches only calls to a table."""
        return self._with(table=name)

    def key(self, key: Mapping[str, KeyValue]) -> ScriptedFault:
        """Matches only calls that name a key, in plain or typed values. A partition key alone matches all its items."""
        return self._with(key={name: _typed(value) for name, value in key.items()})

    def nth(self, call: int) -> ScriptedFault:
        """Strikes first at this matching call, counted from 1."""
        return self._with(nth=call)

    def times(self, calls: int) -> ScriptedFault:
        """Strikes this many matching calls in a row."""
        return self._with(times=calls)

    def always(self) -> ScriptedFault:
        """Strikes every matching call, so that no retry gets through."""
        return self.times(_MOST_TIMES)

    def _with(self, **members: object) -> ScriptedFault:
        return ScriptedFault({**self.members, **members})


def _typed(value: KeyValue) -> dict[str, str]:
    if isinstance(value, Mapping):
        return {kind: _text(inner) for kind, inner in value.items()}
    return {"S" if isinstance(value, str) else "B" if isinstance(value, bytes) else "N": _text(value)}


def _text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)
