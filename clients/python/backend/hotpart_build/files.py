"""The contents of a package: plain files by path, and never a link, since npm and pip both lose those."""

import stat
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]


@dataclass(frozen=True)
class File:
    data: bytes
    mode: int = 0o644

    @staticmethod
    def read(path: Path) -> "File":
        return File(path.read_bytes(), 0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644)

    @staticmethod
    def of_text(text: str) -> "File":
        return File(text.encode())
