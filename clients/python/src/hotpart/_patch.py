"""Wraps other libraries' methods.

A wrapper is never taken off, since a library may have wrapped it in turn. It does nothing while no run is active.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any


def wrap(owner: type, name: str, wrapper: Callable[..., Any]) -> None:
    """Calls `wrapper(original, ...)` in place of the method."""
    original = getattr(owner, name)

    @wraps(original)
    def method(*args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        return wrapper(original, *args, **kwargs)

    setattr(owner, name, method)
