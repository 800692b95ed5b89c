import sys
import time
from datetime import datetime, timedelta, timezone

import freezegun
import pytest

from hotpart import HotpartError
from shop import orders

pytestmark = pytest.mark.hotpart(now="2021-06-01")
START = datetime(2021, 6, 1, tzinfo=timezone.utc)


def test_only_the_sandboxs_clock_moves(hotpart):
    orders.place("1", expires=int(START.timestamp()) + 3600)
    assert hotpart.advance_clock(timedelta(minutes=30), minutes=29) == START + timedelta(minutes=59)
    assert orders.ids() == ["1"]
    hotpart.advance_clock(hours=1)
    assert orders.ids() == []
    assert datetime.now().year > 2021


@pytest.mark.parametrize(("present", "absent"), [("time_machine", "freezegun"), ("freezegun", "time_machine")])
def test_the_applications_clock_can_move_with_it(hotpart, monkeypatch, present, absent):
    pytest.importorskip(present)
    monkeypatch.setitem(sys.modules, absent, None)
    with hotpart.share_clock():
        orders.hold("1", seconds=3600)
        hotpart.advance_clock(hours=2)
        assert datetime.now(timezone.utc) == START + timedelta(hours=2)
        orders.hold("2", seconds=3600)
    assert orders.ids() == ["2"]
    assert datetime.now().year > 2021


def test_that_needs_a_library(hotpart, monkeypatch):
    monkeypatch.setitem(sys.modules, "time_machine", None)
    monkeypatch.setitem(sys.modules, "freezegun", None)
    with pytest.raises(HotpartError, match="install time-machine or freezegun"), hotpart.share_clock():
        pass


@freezegun.freeze_time("1999-01-01")
def test_it_works_under_freezegun(hotpart):
    orders.place("1")
    assert orders.ids() == ["1"]
    with hotpart.share_clock():
        hotpart.advance_clock(days=1)
        assert time.time() == (START + timedelta(days=1)).timestamp()
    assert datetime.now().year == 1999


def test_it_works_under_time_machine(hotpart):
    with pytest.importorskip("time_machine").travel(0, tick=False):
        orders.place("1")
        assert orders.ids() == ["1"]
        with hotpart.share_clock():
            assert time.time() == START.timestamp()
        assert time.time() == 0
