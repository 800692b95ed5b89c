import os
import subprocess
import sys
from pathlib import Path

import pytest
from installs import ROOT


@pytest.fixture(scope="session")
def packages(tmp_path_factory):
    """What clients/build wrote to HOTPART_PACKAGES, or else a new build."""
    if built := os.environ.get("HOTPART_PACKAGES"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("packages")
    subprocess.run([sys.executable, ROOT / "clients/build", folder], check=True)
    return folder
