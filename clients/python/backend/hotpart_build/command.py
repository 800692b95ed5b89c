"""The command clients/build."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hotpart_build import archive, jdk, npm, platforms, runtime, wheel
from hotpart_build.tools import BuildError


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="clients/build",
        description="Builds the npm and pip packages for this platform. HOTPART_JDK names the JDK 25 to link from.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path, help="where to write the tarballs and wheels")
    try:
        for package in _build(parser.parse_args().folder):
            print(f"{package} ({package.stat().st_size / 1e6:.1f} MB)")
    except (BuildError, OSError) as error:
        print(f"clients/build: {error}", file=sys.stderr)
        return 2
    return 0


def _build(folder: Path) -> list[Path]:
    linker = jdk.find()
    platform = platforms.of(linker)
    # Apart from the other wheel, since pip refuses DIR/*.whl if that is two wheels of one project.
    portable_folder = folder / "portable"
    portable_folder.mkdir(parents=True, exist_ok=True)
    client = npm.compile_client()
    server = archive.current(linker)
    linked = runtime.link(linker, platform, server)
    portable = archive.portable(server)
    with ThreadPoolExecutor() as pool:
        wheels = [
            pool.submit(wheel.write_with_runtime, folder, platform, linked),
            pool.submit(wheel.write_portable, portable_folder, portable),
        ]
        tarballs = [npm.write_runtime(folder, platform, linked), npm.write_portable(folder, client, portable)]
        return tarballs + [written.result() for written in wheels]
