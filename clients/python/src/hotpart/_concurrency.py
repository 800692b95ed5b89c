"""Recognises the plugins that run tests at once in one process, where no call could be traced to its test."""

import pytest

ADVICE = "Tests in one process must take turns. Use pytest-xdist to run them in parallel."

_MARKERS = {"asyncio_cooperative": "pytest-asyncio-cooperative", "asyncio_concurrent": "pytest-asyncio-concurrent"}


def refusal_of(item: pytest.Item) -> str | None:
    plugins = [plugin for marker, plugin in _MARKERS.items() if item.get_closest_marker(marker)]
    if item.nodeid in getattr(item.config.pluginmanager.get_plugin("_run-parallel"), "run_in_parallel", ()):
        plugins.append("pytest-run-parallel")
    return f"{plugins[0]} would run {item.nodeid} concurrently. {ADVICE}" if plugins else None
