"""Writes the npm tarballs: `hotpart`, which is portable, and the optional package that holds a platform's runtime."""

import io
import json
import shutil
import tarfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hotpart_build import files, runtime, tools
from hotpart_build.files import ROOT, File
from hotpart_build.platforms import Platform

_FOLDER = ROOT / "clients" / "node"
_MANIFEST = json.loads((_FOLDER / "package.json").read_text(encoding="utf-8"))
_VERSION = _MANIFEST["version"]
_FOR_DEVELOPMENT = ("devDependencies", "files", "scripts", "workspaces")


def compile_client() -> dict[str, File]:
    npm = tools.find("npm", "build the npm package")
    installed = _FOLDER / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (_FOLDER / "package-lock.json").stat().st_mtime:
        tools.run(npm, "ci", "--include=dev", "--no-audit", "--no-fund", cwd=_FOLDER)
    # The compiler leaves the output of deleted sources behind.
    shutil.rmtree(_FOLDER / "dist", ignore_errors=True)
    tools.run(npm, "run", "build", cwd=_FOLDER)
    compiled = files.under("dist", files.tree(_FOLDER / "dist"))
    return {path: File(file.data, executable=path in _MANIFEST["bin"].values()) for path, file in compiled.items()}


def write_runtime(folder: Path, platform: Platform, linked: Mapping[str, File]) -> Path:
    manifest = {
        "name": f"@hotpart/{platform.name}",
        "version": _VERSION,
        "description": f"The server of the hotpart package, with its Java runtime, for {platform.name}",
        "license": runtime.LICENSE,
        "os": [platform.os],
        "cpu": [platform.cpu],
        **({"libc": [platform.libc]} if platform.libc else {}),
        # Yarn otherwise keeps a package zipped, where its programs cannot run.
        "preferUnplugged": True,
    }
    return _write(folder / f"hotpart-{platform.name}-{_VERSION}.tgz", manifest, files.under("runtime", linked))


def write_portable(folder: Path, client: Mapping[str, File], server: Mapping[str, File]) -> Path:
    """Depends only on the runtimes in the folder, since npm would ask the registry for any other."""
    runtimes = sorted(folder.glob(f"hotpart-*-{_VERSION}.tgz"))
    names = [tarball.name.removeprefix("hotpart-").removesuffix(f"-{_VERSION}.tgz") for tarball in runtimes]
    manifest = {
        **{field: value for field, value in _MANIFEST.items() if field not in _FOR_DEVELOPMENT},
        "optionalDependencies": {f"@hotpart/{name}": _VERSION for name in names},
        "preferUnplugged": True,
    }
    contents = {**client, **files.under("archive", server), "README.md": File.read(ROOT / "README.md")}
    return _write(folder / f"hotpart-{_VERSION}.tgz", manifest, contents)


def _write(tarball: Path, manifest: Mapping[str, Any], contents: Mapping[str, File]) -> Path:
    everything = {
        "package.json": File.of_text(json.dumps(manifest, indent=2) + "\n"),
        "LICENSE": File.read(ROOT / "LICENSE"),
        **contents,
    }
    with tarfile.open(tarball, "w:gz", compresslevel=6) as archive:
        for path, file in files.under("package", everything).items():
            entry = tarfile.TarInfo(path)
            entry.size, entry.mode = len(file.data), file.mode
            archive.addfile(entry, io.BytesIO(file.data))
    return tarball
