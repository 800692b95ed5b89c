"""Has the SDK retry without pausing. boto3 would spend 25 seconds on a call that is always throttled."""

import copy
import inspect
from collections.abc import Awaitable, Callable
from importlib.util import find_spec
from typing import Any

from hotpart._patch import wrap

SANDBOX = "hotpart_sandbox"
"""Where a redirected request's context, which its retries share, holds its sandbox."""


def install() -> None:
    from botocore.endpoint import Endpoint

    wrap(Endpoint, "_needs_retry", _needs_retry)
    if find_spec("aiobotocore"):
        from aiobotocore.endpoint import AioEndpoint

        wrap(AioEndpoint, "_needs_retry", _needs_retry)


class _Impatient:
    """An event emitter on which every handler that asks for a retry asks for it at once."""

    def __init__(self, emitter: Any) -> None:
        self._emitter = emitter

    def emit(self, *args: Any, **kwargs: Any) -> Any:
        answers = self._emitter.emit(*args, **kwargs)
        return _at_once_later(answers) if inspect.isawaitable(answers) else _at_once(answers)


def _needs_retry(
    needs_retry: Callable[..., Any], endpoint: Any, attempts: int, model: Any, request: Any, *args: Any, **kwargs: Any
) -> Any:
    sandbox = request.get("context", {}).get(SANDBOX)
    if sandbox and not sandbox.regains_capacity_by_waiting:
        endpoint = copy.copy(endpoint)
        endpoint._event_emitter = _Impatient(endpoint._event_emitter)
    return needs_retry(endpoint, attempts, model, request, *args, **kwargs)


def _at_once(answers: list[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    return [(handler, pause and 0) for handler, pause in answers]


async def _at_once_later(answers: Awaitable[list[tuple[Any, Any]]]) -> list[tuple[Any, Any]]:
    return _at_once(await answers)
