"""What npm and RocksDB call the platform that a JDK is for."""

from dataclasses import dataclass

from hotpart_build.jdk import Jdk
from hotpart_build.tools import BuildError


@dataclass(frozen=True)
class Platform:
    os: str
    cpu: str
    libc: str | None
    rocksdb: str

    @property
    def name(self) -> str:
        """The launcher in clients/node looks for a package of this name."""
        return f"{self.os}-{self.cpu}" + ("-musl" if self.libc == "musl" else "")


_PLATFORMS = {
    ("Linux", "x86_64", "gnu"): Platform("linux", "x64", "glibc", "librocksdbjni-linux64.so"),
    ("Linux", "aarch64", "gnu"): Platform("linux", "arm64", "glibc", "librocksdbjni-linux-aarch64.so"),
    ("Linux", "x86_64", "musl"): Platform("linux", "x64", "musl", "librocksdbjni-linux64-musl.so"),
    ("Linux", "aarch64", "musl"): Platform("linux", "arm64", "musl", "librocksdbjni-linux-aarch64-musl.so"),
    ("Darwin", "x86_64", ""): Platform("darwin", "x64", None, "librocksdbjni-osx-x86_64.jnilib"),
    ("Darwin", "aarch64", ""): Platform("darwin", "arm64", None, "librocksdbjni-osx-arm64.jnilib"),
    ("Windows", "x86_64", ""): Platform("win32", "x64", None, "librocksdbjni-win64.dll"),
}


def of(jdk: Jdk) -> Platform:
    system, processor = jdk.release("OS_NAME"), jdk.release("OS_ARCH")
    platform = _PLATFORMS.get((system, processor, jdk.release("LIBC") if system == "Linux" else ""))
    if platform is None:
        raise BuildError(
            f"Hotpart has no runtime for {system} on {processor}. "
            "The portable packages, built on another machine, run here with an installed Java."
        )
    return platform
