"""The hooks that pip calls (PEP 517 and PEP 660)."""

from pathlib import Path

from hotpart_build import wheel
from hotpart_build.files import File


def build_editable(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    """An editable install has no server, and runs the one that HOTPART_HOME names."""
    return wheel.write(Path(wheel_directory), "any", {"hotpart.pth": File.of_text(f"{wheel.FOLDER / 'src'}\n")}).name
