"""Finds the JDK from which the runtime is linked."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from hotpart_build import tools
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
        if self.release("JAVA_VERSION").split(".")[0] != str(VERSION) or "jdk.jlink" not in self.release("MODULES"):
            return False
        if (self.home / "jmods").is_dir():
            return True
        # Some JDKs can link without jmods (JEP 493), and some have just lost them.
        usage = tools.run(self.tool("jlink"), "-J-Duser.language=en", "--help")
        return "Linking from run-time image enabled" in usage


def find() -> Jdk:
    if chosen := os.environ.get("HOTPART_JDK"):
        jdk = Jdk(Path(chosen).absolute())
        if not jdk.is_suitable():
            raise BuildError(f"HOTPART_JDK is {chosen}, which is not the folder of a JDK {VERSION} that can link.")
        return jdk
    homes = [Path(home).absolute() for home in [os.environ.get("JAVA_HOME")] if home]
    homes += [Path(jlink).resolve().parents[1] for jlink in [shutil.which("jlink")] if jlink]
    homes += [home for folder, pattern in _USUAL_PLACES for home in sorted(folder.glob(pattern))]
    for jdk in map(Jdk, homes):
        if jdk.is_suitable():
            return jdk
    raise BuildError(
        f"JDK {VERSION} is needed to link Hotpart's runtime, and none that can do so was found. "
        f"Install one, such as Eclipse Temurin {VERSION}, and set HOTPART_JDK to its folder."
    )
