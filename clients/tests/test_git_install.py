"""pip builds the wheel from a fresh clone, so these tests see only what is committed."""

import os
import shutil
import subprocess
import sys

import installs
import pytest
from installs import ROOT

REQUIREMENT = f"git+{ROOT.as_uri()}#subdirectory=clients/python"


def test_pip_installs_from_a_git_url(tmp_path):
    hotpart = installs.with_pip(tmp_path, REQUIREMENT)

    with hotpart.server("serve") as (_, url):
        assert "<title>" in installs.get(f"{url}/ui/")


@pytest.mark.parametrize(
    ("variables", "message"),
    [({}, "hotpart: mvn is needed"), ({"HOTPART_JDK": "/"}, "hotpart: HOTPART_JDK is /, which is not")],
    ids=["maven", "jdk"],
)
def test_a_missing_tool_is_named(tmp_path, variables, message):
    (tmp_path / "git").symlink_to(shutil.which("git"))

    result = subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "--wheel-dir", tmp_path, REQUIREMENT],
        env={**os.environ, "PATH": str(tmp_path), **variables},
        capture_output=True,
        text=True,
    )

    assert result.returncode != 0
    assert message in result.stderr
    assert "Traceback" not in result.stderr
