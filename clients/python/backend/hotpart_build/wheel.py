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

from hotpart_build.files import ROOT, File

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FOLDER = ROOT / "clients" / "python"
_PROJECT = tomllib.loads((FOLDER / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def write(folder: Path, platform_tag: str, contents: Mapping[str, File]) -> Path:
    name = f"{_PROJECT['name']}-{_PROJECT['version']}"
    tag = f"py3-none-{platform_tag}"
    pure = "true" if platform_tag == "any" else "false"
    info = f"{name}.dist-info"
    files = {
        **contents,
        f"{info}/METADATA": File.of_text(_metadata()),
        f"{info}/WHEEL": File.of_text(f"Wheel-Version: 1.0\nGenerator: hotpart\nRoot-Is-Purelib: {pure}\nTag: {tag}\n"),
        f"{info}/entry_points.txt": File.of_text(_entry_points()),
        f"{info}/licenses/LICENSE": File.read(ROOT / "LICENSE"),
    }
    files[f"{info}/RECORD"] = File.of_text(_record(files, f"{info}/RECORD"))
    wheel = folder / f"{name}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, file in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (stat.S_IFREG | file.mode) << 16
            archive.writestr(entry, file.data, zipfile.ZIP_DEFLATED)
    return wheel


def _metadata() -> str:
    fields = [
        ("Metadata-Version", "2.4"),
        ("Name", _PROJECT["name"]),
        ("Version", _PROJECT["version"]),
        ("Summary", _PROJECT["description"]),
        ("Requires-Python", _PROJECT["requires-python"]),
        ("License-Expression", _PROJECT["license"]),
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


def _record(files: Mapping[str, File], own_path: str) -> str:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for path, file in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(file.data).digest()).rstrip(b"=").decode()
        rows.writerow([path, f"sha256={digest}", len(file.data)])
    rows.writerow([own_path, "", ""])
    return text.getvalue()
