"""The hooks that pip calls (PEP 517 and PEP 660)."""

from pathlib import Path

from hotpart_build import archive, jdk, platforms, runtime, wheel
from hotpart_build.tools import BuildError


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    try:
        linker = jdk.find()
        platform = platforms.of(linker)
        linked = runtime.link(linker, platform, archive.current(linker))
        return wheel.write_with_runtime(Path(wheel_directory), platform, linked).name
    except BuildError as error:
        raise SystemExit(f"hotpart: {error}") from None


def build_editable(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    """An editable install has no server, and runs the one that HOTPART_HOME names."""
    return wheel.write_editable(Path(wheel_directory)).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise SystemExit("hotpart: There is no source distribution, since a wheel is built from the whole repository.")
