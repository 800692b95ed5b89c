"""The part of Maven's archive that the packages need: the launcher, its options and the jars."""

import io
import re
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path

from hotpart_build import tools
from hotpart_build.files import ROOT, File
from hotpart_build.jdk import Jdk

_FULL_BUILD = ROOT / "cli/target/hotpart.zip"
_QUICK_BUILD = ROOT / "cli/target/quick/hotpart.zip"
_SOURCES = ("pom.xml", "*/pom.xml", "*/src/main", "cli/src/dist", "examples/workloads", "workbench/package-lock.json")


def current(jdk: Jdk) -> dict[str, File]:
    """Runs Maven, unless it has run since the sources changed. Without npm, the workbench is left out."""
    can_build_workbench = shutil.which("npm") is not None
    changed = _last_change()
    for build in (_FULL_BUILD, _QUICK_BUILD):
        if build.is_file() and build.stat().st_mtime > changed:
            archive = _read(build)
            if _has_workbench(archive) or not can_build_workbench:
                return archive
    maven = tools.find("mvn", "build Hotpart's server")
    tools.say("Building the server with Maven. The first build downloads its dependencies.")
    options = ["-Dquick", "-Dmaven.test.skip", "-Darchive.formats=zip", "-pl", "cli", "-am"]
    if not can_build_workbench:
        tools.say("There is no npm on the PATH, so the workbench is left out.")
        options.append("-Dworkbench.skip=true")
    tools.run(maven, "--batch-mode", "--quiet", *options, "package", cwd=ROOT, variables={"JAVA_HOME": str(jdk.home)})
    return _read(_QUICK_BUILD)


def jars(archive: Mapping[str, File]) -> dict[str, zipfile.ZipFile]:
    return {Path(path).stem: _open(file) for path, file in archive.items() if path.endswith(".jar")}


def manifest(jar: zipfile.ZipFile) -> dict[str, str]:
    unfolded = re.sub(r"\r?\n ", "", jar.read("META-INF/MANIFEST.MF").decode())
    return dict(re.findall(r"^([\w-]+): ([^\r\n]*)", unfolded, re.MULTILINE))


def is_native(entry: str) -> bool:
    return entry.startswith("librocksdbjni")


def portable(archive: Mapping[str, File]) -> dict[str, File]:
    """Leaves out RocksDB's native libraries, which are four fifths of the archive."""
    return {path: _without_natives(file) if "rocksdbjni" in path else file for path, file in archive.items()}


def _last_change() -> float:
    sources = [source for pattern in _SOURCES for source in ROOT.glob(pattern)]
    # Folders count too, since deleting a file changes only its folder.
    return max(path.stat().st_mtime for source in sources for path in [source, *source.rglob("*")])


def _read(build: Path) -> dict[str, File]:
    with zipfile.ZipFile(build) as archive:
        return {
            name.removeprefix("hotpart/"): File(archive.read(name), executable="/bin/" in name)
            for name in archive.namelist()
            if re.fullmatch(r"hotpart/(bin|lib|options)/.+", name)
        }


def _has_workbench(archive: Mapping[str, File]) -> bool:
    return any("dev/hotpart/workbench/index.html" in jar.namelist() for jar in jars(archive).values())


def _without_natives(file: File) -> File:
    jar = _open(file)
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as copy:
        for entry in jar.infolist():
            if not is_native(entry.filename):
                copy.writestr(entry, jar.read(entry))
    return File(result.getvalue())


def _open(file: File) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(file.data))
