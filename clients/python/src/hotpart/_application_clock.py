"""Sets the application's clock through time-machine or freezegun, whichever the project has."""

import datetime
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from hotpart._errors import HotpartError


@contextmanager
def set_to(start: datetime.datetime, *, is_running: bool) -> Iterator[Callable[[datetime.datetime], object]]:
    """Yields a function that moves the clock to another time."""
    # Inside one of freezegun's blocks, time-machine would have no effect.
    is_under_freezegun = datetime.datetime.__module__.startswith("freezegun")
    if find_spec("time_machine") and not is_under_freezegun:
        import time_machine

        # A timestamp leaves the process's time zone as it is.
        with time_machine.travel(start.timestamp(), tick=is_running) as traveller:
            yield lambda moment: traveller.move_to(moment.timestamp())
    elif find_spec("freezegun"):
        import freezegun

        with freezegun.freeze_time(start, tick=is_running, real_asyncio=True) as frozen:
            yield frozen.move_to
    else:
        raise HotpartError("To move the application's clock, install time-machine or freezegun.")
