"""Reads a user's text file, within a limit of size."""

import re
from pathlib import Path
from typing import Any

import tomli

from mien.signals import MienError

BACKSLASH_ADVICE = (
    "between double quotes a backslash starts an escape, so put a Windows path in single quotes, "
    r"as in 'C:\Users\me', or use forward slashes"
)
# "C:\temp\new" is valid TOML, and holds a tab and a line feed.
_MANGLED_PATH = re.compile(r"""^[^#'"\n]*=[ \t]*(?:\[[^#'\n]*)?"[A-Za-z]:\\[^\\]""", re.MULTILINE)


def read_toml(file: Path, max_bytes: int) -> dict[str, Any]:
    return parse_toml(file, read_text(file, max_bytes))


def parse_toml(file: Path, text: str) -> dict[str, Any]:
    if mangled := _MANGLED_PATH.search(text):
        line = text.count("\n", 0, mangled.start()) + 1
        raise MienError(f"{file}, line {line}: {BACKSLASH_ADVICE}")
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        about_escape = any(word in str(error) for word in ("hex value", "Unescaped", "Escaped character"))
        advice = f"; {BACKSLASH_ADVICE}" if about_escape else ""
        raise MienError(f"{file}: not valid TOML: {error}{advice}") from None
    except RecursionError as error:
        raise MienError(f"{file}: not valid TOML: {error}") from None


def read_text(file: Path, max_bytes: int) -> str:
    return decode_text(file, read_bytes(file, max_bytes))


def read_bytes(file: Path, max_bytes: int) -> bytes:
    try:
        with file.open("rb") as stream:
            content = stream.read(max_bytes + 1)
    except OSError as error:
        raise MienError(f"{file}: {error.strerror}") from None
    check_size(file, content, max_bytes)
    return content


def check_size(file: Path, content: bytes, max_bytes: int) -> None:
    if len(content) > max_bytes:
        raise MienError(f"{file}: larger than the limit of {max_bytes // 1024} KB")


def decode_text(file: Path, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise MienError(f"{file}, line {line}: not UTF-8 text; save it as UTF-8") from None
