"""Tells `_origin` which files are the running test's, and when a set-up or tear-down hook is running."""

import inspect
from collections.abc import Iterator

import pytest

from hotpart import _origin
from hotpart._run import SCOPE

_UNITTEST_HOOKS = ("_callSetUp", "_callTearDown", "_callCleanup")


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_setup(item: pytest.Item) -> Iterator[None]:
    _origin.test_files = _files_of(item)
    with _origin.hook():
        yield


@pytest.hookimpl(hookwrapper=True)
def pytest_fixture_setup() -> Iterator[None]:
    """A test can also set up a fixture as it runs."""
    with _origin.hook():
        yield


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Iterator[None]:
    """To pytest, unittest's setUp and tearDown are part of the test."""
    case = getattr(item, "instance", None) if SCOPE in item.stash else None
    with pytest.MonkeyPatch.context() as patches:
        for name in _UNITTEST_HOOKS:
            if hasattr(case, name):
                patches.setitem(vars(case), name, _origin.hook()(getattr(case, name)))
        yield


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_teardown() -> Iterator[None]:
    with _origin.hook():
        yield


def _files_of(item: pytest.Item) -> frozenset[str]:
    """Its module, and that of the class it is inherited from. A doctest's module is the application's."""
    if not isinstance(item, pytest.Function):
        return frozenset()
    code = getattr(inspect.unwrap(item.function), "__code__", None)
    return frozenset({str(item.path), *([code.co_filename] if code else [])})
