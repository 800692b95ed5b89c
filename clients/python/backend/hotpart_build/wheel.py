"""Writes wheels, in the format of https://packaging.python.org/en/latest/specifications/binary-distribution-format/."""

import base64
import csv
import hashlib
import io
import stat
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path

from hotpart_build import files, runtime, wheel_tag
from hotpart_build.files import ROOT, File
from hotpart_build.platforms import Platform

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_FOLDER = ROOT / "clients" / "python"
_PROJECT = tomllib.loads((_FOLDER / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def write_with_runtime(folder: Path, platform: Platform, linked: Mapping[str, File]) -> Path:
    return _write(folder, wheel_tag.of(platform, linked), _package(files.under("runtime", linked)))


def write_portable(folder: Path, server: Mapping[str, File]) -> Path:
    return _write(folder, "any", _package(files.under("archive", server)))


def write_editable(folder: Path) -> Path:
    return _write(folder, "any", {"hotpart.pth": File.of_text(f"{_FOLDER / 'src'}\n")})


def _package(bundle: Mapping[str, File]) -> dict[str, File]:
    return files.under("hotpart", {**files.tree(_FOLDER / "src" / "hotpart"), **files.under("_bundle", bundle)})


def _write(folder: Path, platform_tag: str, contents: Mapping[str, File]) -> Path:
    name = f"{_PROJECT['name']}-{_PROJECT['version']}"
    tag = f"py3-none-{platform_tag}"
    pure, licence = ("true", _PROJECT["license"]) if platform_tag == "any" else ("false", runtime.LICENSE)
    info = f"{name}.dist-info"
    everything = {
        **contents,
        f"{info}/METADATA": File.of_text(_metadata(licence)),
        f"{info}/WHEEL": File.of_text(f"Wheel-Version: 1.0\nGenerator: hotpart\nRoot-Is-Purelib: {pure}\nTag: {tag}\n"),
        f"{info}/entry_points.txt": File.of_text(_entry_points()),
        f"{info}/licenses/LICENSE": File.read(ROOT / "LICENSE"),
    }
    everything[f"{info}/RECORD"] = File.of_text(_record(everything, f"{info}/RECORD"))
    wheel = folder / f"{name}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, file in everything.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (stat.S_IFREG | file.mode) << 16
            archive.writestr(entry, file.data, zipfile.ZIP_DEFLATED)
    return wheel


def _metadata(licence: str) -> str:
    fields = [
        ("Metadata-Version", "2.4"),
        ("Name", _PROJECT["name"]),
        ("Version", _PROJECT["version"]),
        ("Summary", _PROJECT["description"]),
        ("Requires-Python", _PROJECT["requires-python"]),
        ("License-Expression", licence),
        ("License-File", "LICENSE"),
        *(("Classifier", classifier) for classifier in _PROJECT["classifiers"]),
        ("Description-Content-Type", "text/markdown"),
    ]
    description = (ROOT / "README.md").read_text(encoding="utf-8")
    return "".join(f"{field}: {value}\n" for field, value in fields) + "\n" + description


def _entry_points() -> str:
    groups = {"console_scripts": _PROJECT["scripts"], **_PROJECT["entry-points"]}
    return "\n".join(
        f"[{group}]\n" + "".join(f"{name} = {target}\n" for name, target in entries.items())
        for group, entries in groups.items()
    )


def _record(contents: Mapping[str, File], own_path: str) -> str:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for path, file in contents.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(file.data).digest()).rstrip(b"=").decode()
        rows.writerow([path, f"sha256={digest}", len(file.data)])
    rows.writerow([own_path, "", ""])
    return text.getvalue()
