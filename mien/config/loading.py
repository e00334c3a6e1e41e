"""Reads the settings file and lays the command line's flags over it."""

import difflib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import tomli
from pydantic import ValidationError

from mien.config.settings import Settings
from mien.config.text_files import BACKSLASH_ADVICE, parse_toml, read_text
from mien.signals import MienError

MAX_SETTINGS_BYTES = 256 * 1024
MAX_LOCATED_LINES = 1000

PATH_SETTINGS = (
    "soul",
    "arm.calibration",
    "arm.gestures",
    "arm.model",
    "avatar.live2d",
    "avatar.live2d_runtime",
    "skills.folder",
    "skills.documents",
    "voice.name",
)

KeyPath = tuple[str | int, ...]


def load_settings(file: Path | None = None, flags: Mapping[str, object] | None = None) -> Settings:
    """`flags` maps dotted names, such as "arm.device", to values; None means not given."""
    table: dict[str, Any] = {}
    if file is not None:
        text = read_text(file, MAX_SETTINGS_BYTES)
        table = parse_toml(file, text)
        validate_settings(table, lambda path: f"{file}{_line_of(path, text)}: ")
        _anchor_paths(table, file)
    for dotted, value in (flags or {}).items():
        if value is not None:
            section, _, name = dotted.rpartition(".")
            (table.setdefault(section, {}) if section else table)[name] = value
    return validate_settings(table)


def validate_settings(table: dict[str, Any], locate: Callable[[KeyPath], str] = lambda _: "") -> Settings:
    try:
        return Settings.model_validate(table)
    except ValidationError as errors:
        error = errors.errors()[0]
        name, place = ".".join(map(str, error["loc"])), locate(error["loc"])
        if error["type"] != "extra_forbidden":
            raise MienError(f"{place}{name}: {error['msg']}, not {error['input']!r}") from None
        nearest = difflib.get_close_matches(name, _dotted_names(), n=1, cutoff=0)[0]
        raise MienError(f"{place}there is no setting {name}; the nearest is {nearest}") from None


def _anchor_paths(table: dict[str, Any], file: Path) -> None:
    """A file that lies beside the settings is found from any working folder."""
    for dotted in PATH_SETTINGS:
        section, _, name = dotted.rpartition(".")
        values = table.get(section, {}) if section else table
        if not (path := values.get(name)):
            continue
        if min(path) < " ":
            raise MienError(f"{file}: {dotted}: {BACKSLASH_ADVICE}")
        if (file.parent / path).exists():
            values[name] = str(file.parent / path)


def _dotted_names() -> list[str]:
    defaults = Settings().model_dump()
    tables = {name: value for name, value in defaults.items() if isinstance(value, dict)}
    return [*defaults, *(f"{section}.{name}" for section, table in tables.items() for name in table)]


def _line_of(path: KeyPath, text: str) -> str:
    """TOML parsers keep no positions, so this finds the first line by which the setting exists."""
    lines = text.split("\n")[:MAX_LOCATED_LINES]
    for number in range(1, len(lines) + 1):
        if str(path[:2][-1]) not in lines[number - 1]:
            continue
        try:
            found: object = tomli.loads("\n".join(lines[:number]) + "\n")
        except tomli.TOMLDecodeError:
            continue
        for key in path[:2]:
            found = found.get(str(key)) if isinstance(found, dict) else None
        if found is not None:
            return f", line {number}"
    return ""
