"""The `hotpart attend` process, which serves until its standard input closes and so cannot outlive the runner."""

import os
import secrets
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hotpart import _launcher
from hotpart._errors import HotpartError

_READY = "Hotpart is listening on "


@dataclass(frozen=True)
class Ending:
    status: int
    output: str


class Attend:
    def __init__(self, flags: Sequence[str], folder: Path) -> None:
        try:
            argv, environment = _launcher.command(["attend", *flags])
        except _launcher.LaunchError as error:
            raise HotpartError(str(error)) from None
        self.token = secrets.token_hex()
        # A file, because a pipe that nobody reads until the end could fill up and stall the server.
        self._errors = tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self._process = subprocess.Popen(
            argv,
            env={**environment, "HOTPART_TOKEN": self.token},
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            errors="replace",
            # Ctrl-C must not reach it, since fixtures still call it as they tear down.
            start_new_session=True,
        )
        if os.name == "posix":
            # A forked child that kept the pipe open would keep the server alive.
            os.register_at_fork(after_in_child=self._close_input)

    def await_endpoint(self) -> str:
        assert self._process.stdout
        earlier = ""
        for line in self._process.stdout:
            if line.startswith(_READY):
                return str(line.removeprefix(_READY).strip())
            earlier += line
        ending = self.finish()
        reason = (earlier + ending.output).strip().removeprefix("hotpart: ")
        raise HotpartError(reason or f"The server ended with status {ending.status} as it started.")

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def finish(self) -> Ending:
        """Has the server write its report and exit."""
        report, _ = self._process.communicate()
        self._errors.seek(0)
        return Ending(self._process.returncode, (report + self._errors.read()).strip())

    def close(self) -> None:
        """Ends the server, if it still runs, with no report. An empty one would replace the user's `--output`."""
        with self._errors, self._process:
            self._process.kill()

    def _close_input(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
