"""The contents of a package: plain files by path, and never a link, since npm and pip both lose those."""

import stat
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]


@dataclass(frozen=True)
class File:
    data: bytes
    executable: bool = False

    @staticmethod
    def read(path: Path) -> "File":
        return File(path.read_bytes(), executable=bool(path.stat().st_mode & stat.S_IXUSR))

    @staticmethod
    def of_text(text: str) -> "File":
        return File(text.encode())

    @property
    def mode(self) -> int:
        return 0o755 if self.executable else 0o644


def tree(folder: Path) -> dict[str, File]:
    return {
        path.relative_to(folder).as_posix(): File.read(path)
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.suffix != ".pyc"
    }


def under(folder: str, files: Mapping[str, File]) -> dict[str, File]:
    return {f"{folder}/{path}": file for path, file in files.items()}
