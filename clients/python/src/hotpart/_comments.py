"""Reads the comments that silence the findings of a line."""

import linecache
import re
from functools import cache

_COMMENT = re.compile(r"#\s*hotpart-suppress\s+(.*)")


@cache
def suppression_at(file: str, line: int) -> str | None:
    """What follows `hotpart-suppress` on that line, or in a comment that stands just above it."""
    text = linecache.getline(file, line)
    while not (found := _COMMENT.search(text)):
        line -= 1
        text = linecache.getline(file, line)
        if not text.lstrip().startswith("#"):
            return None
    return found[1].strip()
