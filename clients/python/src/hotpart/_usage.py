from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from hotpart._errors import HotpartError

_MOST_LINES = 20


class Usage:
    """What the application's calls in a `hotpart.measure()` block cost. Read it once the block has ended.

    Units include those of indexes and of failed conditions. A call that the SDK retries counts once.
    """

    def __init__(self, measured: Mapping[str, Any]) -> None:
        # Empty until the block ends.
        self._measured = measured

    @property
    def read_units(self) -> float:
        """The read units used."""
        return float(self._member("readUnits"))

    @property
    def write_units(self) -> float:
        """The write units used."""
        return float(self._member("writeUnits"))

    @property
    def calls(self) -> int:
        """The number of calls."""
        return int(self._member("calls"))

    @property
    def operations(self) -> Mapping[str, int]:
        """The number of calls of each operation that was called, such as `GetItem`."""
        return {name: calls for name, calls in self._member("operations").items() if calls}

    def assert_read_units_at_most(self, units: float) -> Usage:
        """Fails if the block used more read units."""
        __tracebackhide__ = True
        return self._at_most(units, self.read_units, "read units")

    def assert_write_units_at_most(self, units: float) -> Usage:
        """Fails if the block used more write units."""
        __tracebackhide__ = True
        return self._at_most(units, self.write_units, "write units")

    def assert_calls_at_most(self, calls: int) -> Usage:
        """Fails if the block made more calls."""
        __tracebackhide__ = True
        return self._at_most(calls, self.calls, "calls")

    def assert_no_scan(self) -> Usage:
        """Fails if the block scanned, by Scan or by a PartiQL SELECT that names no partition key."""
        __tracebackhide__ = True
        if scans := [line for line in self._member("lines") if line["scans"]]:
            raise AssertionError(f"Expected no Scan, but found:{_listed(scans)}")
        return self

    def __repr__(self) -> str:
        if not self._measured:
            return "Usage(still measuring)"
        return f"Usage(calls={self.calls}, read_units={self.read_units}, write_units={self.write_units})"

    def __str__(self) -> str:
        return repr(self) + _listed(self._measured.get("lines", []))

    def _at_most(self, limit: float, actual: float, what: str) -> Usage:
        __tracebackhide__ = True
        if not actual <= limit:
            raise AssertionError(
                f"Expected at most {limit:.15g} {what}, but found {actual:.15g}:{_listed(self._member('lines'))}"
            )
        return self

    def _member(self, name: str) -> Any:
        if not self._measured:
            raise HotpartError("The usage is known once the `with hotpart.measure()` block has ended.")
        return self._measured[name]


def _listed(lines: Iterable[Mapping[str, Any]]) -> str:
    texts = [line["text"] for line in lines]
    more = [f"and {len(texts) - _MOST_LINES} more"] if len(texts) > _MOST_LINES else []
    return "".join(f"\n  {text}" for text in [*texts[:_MOST_LINES], *more])
