"""Reads from a runtime's binaries the oldest system that can load them, and names it as a wheel's platform tag."""

import re
import struct
from collections.abc import Iterator, Mapping
from pathlib import Path

from hotpart_build import tools
from hotpart_build.files import File
from hotpart_build.platforms import Platform

Version = tuple[int, ...]

_ELF = b"\x7fELF"
_MACH_O = b"\xcf\xfa\xed\xfe"

# For each manylinux, by its glibc, the newest C++ symbols that auditwheel's policy allows.
_MANYLINUX: dict[Version, dict[str, Version]] = {
    (2, 17): {"CXXABI": (1, 3, 7), "GLIBCXX": (3, 4, 19)},
    (2, 24): {"CXXABI": (1, 3, 10), "GLIBCXX": (3, 4, 22)},
    (2, 27): {"CXXABI": (1, 3, 11), "GLIBCXX": (3, 4, 24)},
    (2, 31): {"CXXABI": (1, 3, 12), "GLIBCXX": (3, 4, 28)},
    (2, 34): {"CXXABI": (1, 3, 13), "GLIBCXX": (3, 4, 29)},
    (2, 35): {"CXXABI": (1, 3, 13), "GLIBCXX": (3, 4, 30)},
    (2, 39): {"CXXABI": (1, 3, 15), "GLIBCXX": (3, 4, 33)},
}
_ON_EVERY_MANYLINUX = re.compile(r"(ld-linux-.*|lib(c|dl|gcc_s|m|pthread|rt|stdc\+\+|z))\.so\.\d+")


def of(platform: Platform, runtime: Mapping[str, File]) -> str:
    if platform.os == "win32":
        return "win_amd64"
    if platform.os == "darwin":
        major, minor = max(_oldest_macos(file.data) for file in runtime.values() if file.data.startswith(_MACH_O))
        # From macOS 11 on, pip knows only whole versions.
        version = f"10_{minor}" if major == 10 else f"{major + (minor > 0)}_0"
        return f"macosx_{version}_{'x86_64' if platform.cpu == 'x64' else 'arm64'}"
    # RocksDB needs libstdc++, which a musllinux wheel may not assume.
    system = "linux" if platform.libc == "musl" else _manylinux(runtime)
    return f"{system}_{'x86_64' if platform.cpu == 'x64' else 'aarch64'}"


def _manylinux(runtime: Mapping[str, File]) -> str:
    binaries = [file.data for file in runtime.values() if file.data.startswith(_ELF)]
    needed = {library for binary in binaries for library in _libraries(binary)} - {Path(path).name for path in runtime}
    if unusual := sorted(library for library in needed if not _ON_EVERY_MANYLINUX.fullmatch(library)):
        tools.say(f"The runtime needs {', '.join(unusual)}, so the wheel suits only machines like this one.")
        return "linux"
    for glibc, allowed in _MANYLINUX.items():
        if all(_newest(family, binaries) <= limit for family, limit in allowed.items()):
            return "manylinux_{}_{}".format(*max(glibc, _newest("GLIBC", binaries)))
    return "linux"


def _newest(family: str, binaries: list[bytes]) -> Version:
    """Symbol versions are plain strings in a binary, such as GLIBC_2.17."""
    pattern = re.compile(family.encode() + rb"_(\d+(?:\.\d+)+)\0")
    versions = {version for binary in binaries for version in pattern.findall(binary)}
    return max((tuple(map(int, version.split(b"."))) for version in versions), default=())


def _libraries(elf: bytes) -> Iterator[str]:
    """The DT_NEEDED entries in the SHT_DYNAMIC section of a 64-bit, little-endian file. See elf(5)."""
    sht_dynamic, dt_needed = 6, 1
    table, entry_size, count = struct.unpack_from("<Q10xHH", elf, 40)
    sections = [struct.unpack_from("<4xI16xQQI", elf, table + index * entry_size) for index in range(count)]
    for kind, offset, size, link in sections:
        if kind == sht_dynamic:
            strings = sections[link][1]
            for tag, name in struct.iter_unpack("<qQ", elf[offset : offset + size]):
                if tag == dt_needed:
                    yield elf[strings + name : elf.index(b"\0", strings + name)].decode()


def _oldest_macos(mach_o: bytes) -> tuple[int, int]:
    """From the load command LC_VERSION_MIN_MACOSX or LC_BUILD_VERSION. See <mach-o/loader.h>."""
    version_offsets = {0x24: 8, 0x32: 12}
    (count,) = struct.unpack_from("<I", mach_o, 16)
    offset = 32
    for _ in range(count):
        command, size = struct.unpack_from("<II", mach_o, offset)
        if command in version_offsets:
            minor, major = struct.unpack_from("<xBH", mach_o, offset + version_offsets[command])
            return major, minor
        offset += size
    return 0, 0
