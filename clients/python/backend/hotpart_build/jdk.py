"""Finds the JDK from which the runtime is linked."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from hotpart_build.tools import BuildError

VERSION = 25
_USUAL_PLACES = (
    (Path("/usr/lib/jvm"), "*"),
    (Path("/Library/Java/JavaVirtualMachines"), "*/Contents/Home"),
    (Path("C:/Program Files"), "*/*jdk*"),
    (Path.home() / ".sdkman/candidates/java", "*"),
)


@dataclass(frozen=True)
class Jdk:
    home: Path

    def tool(self, name: str) -> Path:
        return self.home / "bin" / name

    def release(self, field: str) -> str:
        """A field of the JDK's description of itself, or nothing."""
        file = self.home / "release"
        text = file.read_text(encoding="utf-8") if file.is_file() else ""
        match = re.search(rf'^{field}="(.*)"', text, re.MULTILINE)
        return match[1] if match else ""

    def is_suitable(self) -> bool:
        return self.release("JAVA_VERSION").split(".")[0] == str(VERSION) and "jdk.jlink" in self.release("MODULES")


def find() -> Jdk:
    if chosen := os.environ.get("HOTPART_JDK"):
        jdk = Jdk(Path(chosen).absolute())
        if not jdk.is_suitable():
            raise BuildError(f"HOTPART_JDK is {chosen}, which is not the folder of a JDK {VERSION}.")
        return jdk
    homes = [Path(home).absolute() for home in [os.environ.get("JAVA_HOME")] if home]
    homes += [Path(jlink).resolve().parents[1] for jlink in [shutil.which("jlink")] if jlink]
    homes += [home for folder, pattern in _USUAL_PLACES for home in sorted(folder.glob(pattern))]
    for jdk in map(Jdk, homes):
        if jdk.is_suitable():
            return jdk
    raise BuildError(
        f"JDK {VERSION} is needed to build Hotpart's runtime, and none was found. "
        f"Install one, such as Eclipse Temurin {VERSION}, and set HOTPART_JDK to its folder."
    )
