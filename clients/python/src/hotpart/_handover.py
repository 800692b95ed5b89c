"""Carries a call's origin to where the stack no longer shows it: another thread, a coroutine, a later page or batch."""

import concurrent.futures
import threading
from collections.abc import Awaitable, Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

from hotpart import _origin
from hotpart._patch import wrap
from hotpart._run import Run


@cache
def install() -> None:
    wrap(threading.Thread, "start", _start)
    wrap(concurrent.futures.ThreadPoolExecutor, "submit", _submit)
    if find_spec("botocore"):
        from botocore.paginate import PageIterator

        wrap(PageIterator, "__init__", _pager("_method"))
    if find_spec("boto3"):
        from boto3.dynamodb.table import BatchWriter

        wrap(BatchWriter, "_add_request_and_process", _add_to_batch)
        wrap(BatchWriter, "_flush", _flush_batch)
    if find_spec("pynamodb"):
        from pynamodb import pagination

        wrap(pagination.PageIterator, "__init__", _pager("_operation"))
    if find_spec("aiobotocore"):
        from aiobotocore.client import AioBaseClient

        wrap(AioBaseClient, "_make_api_call", _make_async_call)


def _start(start: Callable[..., None], thread: threading.Thread) -> None:
    if Run.now():
        _origin.handed_to[thread] = _origin.here()
    start(thread)


def _submit(submit: Callable[..., Any], pool: Any, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    now = Run.now()
    # That pool pickles its tasks, to run them in other interpreters.
    if not now or isinstance(pool, getattr(concurrent.futures, "InterpreterPoolExecutor", ())):
        return submit(pool, function, *args, **kwargs)
    run, scope = now
    origin = _origin.here()

    def task() -> Any:
        __tracebackhide__ = True
        _origin.handed_to[threading.current_thread()] = origin
        with run.as_task_of(scope):
            return function(*args, **kwargs)

    return submit(pool, task)


def _pager(attribute: str) -> Callable[..., None]:
    """A pager calls nothing until it is read, and a function may return it for the test to read."""

    def create(initialise: Callable[..., None], pager: Any, /, *args: Any, **kwargs: Any) -> None:
        initialise(pager, *args, **kwargs)
        if not Run.now():
            return
        first, fetch = _origin.here(), getattr(pager, attribute)

        def fetch_page(*args: Any, **kwargs: Any) -> Any:
            __tracebackhide__ = True
            with _origin.fixed(_origin.here().following(first)):
                return fetch(*args, **kwargs)

        setattr(pager, attribute, fetch_page)

    return create


def _add_to_batch(add: Callable[..., None], writer: Any, request: Any) -> None:
    __tracebackhide__ = True
    writer._hotpart_origin = _origin_of_batch(writer)
    add(writer, request)


def _flush_batch(flush: Callable[..., None], writer: Any) -> None:
    __tracebackhide__ = True
    with _origin.fixed(_origin_of_batch(writer)):
        flush(writer)


def _origin_of_batch(writer: Any) -> _origin.Origin:
    origin = _origin.here()
    return origin.following(getattr(writer, "_hotpart_origin", origin))


def _make_async_call(make_call: Callable[..., Awaitable[Any]], /, *args: Any, **kwargs: Any) -> Awaitable[Any]:
    if not Run.now():
        return make_call(*args, **kwargs)
    origin = _origin.here()

    async def call() -> Any:
        __tracebackhide__ = True
        with _origin.fixed(origin):
            return await make_call(*args, **kwargs)

    return call()
