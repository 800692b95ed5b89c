"""Runs the programs that a build needs."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path


class BuildError(Exception):
    """Something that the person who builds can put right."""


def say(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def find(program: str, purpose: str) -> str:
    path = shutil.which(program)
    if path is None:
        raise BuildError(f"{program} is needed to {purpose}. Put it on the PATH.")
    return path


def run(*argv: str | Path, cwd: Path | None = None, variables: Mapping[str, str] | None = None) -> str:
    """Returns the program's output, which is shown only if it fails."""
    result = subprocess.run(
        argv,
        cwd=cwd,
        env={**os.environ, **(variables or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        check=False,
    )
    if result.returncode != 0:
        raise BuildError(f"{Path(argv[0]).name} failed with status {result.returncode}:\n{result.stdout}")
    return result.stdout
