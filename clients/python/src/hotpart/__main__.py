"""The `hotpart` command."""

import os
import signal
import subprocess
import sys

from hotpart._launcher import LaunchError, command

_BAD_USAGE = 2


def main() -> int:
    try:
        argv, environment = command(sys.argv[1:])
        if os.name != "nt":
            os.execve(argv[0], argv, environment)
        # Windows cannot replace a process. It gives Ctrl+C to Java too, which must have time to stop cleanly.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return subprocess.call(argv, env=environment)
    except (LaunchError, OSError) as error:
        print(f"hotpart: {error}", file=sys.stderr)
        return _BAD_USAGE


if __name__ == "__main__":
    sys.exit(main())
