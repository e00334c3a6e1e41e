"""Reads gestures: the bundled ones, and a user's file laid over them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from mien.config.section import Section
from mien.config.text_files import read_toml
from mien.safety.kinematics import Floats, Skeleton
from mien.signals import EventKind, MienError

BUNDLED = Path(__file__).with_name("gestures.toml")
FORMAT_VERSION = 1
MAX_FILE_BYTES = 256 * 1024
RETURN_S = 0.8


@dataclass(frozen=True, slots=True)
class GestureScore:
    """A gesture as written, before any affect has shaped it. It ends where it began."""

    plays_on: tuple[str, ...]  # its own name, and any other gestures or events that call it up
    seconds: Floats  # (moves,)
    offsets_deg: Floats  # (moves, joints)


class _GestureMove(BaseModel):
    model_config = ConfigDict(extra="allow", allow_inf_nan=False)
    __pydantic_extra__: dict[str, Annotated[float, Field(ge=-180, le=180)]]

    seconds: float = Field(gt=0, le=30)


class _Entry(Section):
    moves: list[_GestureMove] = Field(min_length=1, max_length=64)
    plays_on: list[str] = Field(default_factory=list)


def read_gestures(file: str | None, skeleton: Skeleton) -> dict[str, GestureScore]:
    """An arm with other joints than the bundled gestures' plays what it can of them."""
    entries = _read_entries(BUNDLED)
    if file is not None:
        added = _read_entries(Path(file).expanduser())
        entries |= added
        _check_names(file, added, skeleton.names, [*entries, *(kind.value for kind in EventKind)])
    return {name: _score(name, entry, skeleton) for name, entry in entries.items()}


def _read_entries(file: Path) -> dict[str, _Entry]:
    try:
        table = read_toml(file, MAX_FILE_BYTES)
        if (version := table.pop("version", FORMAT_VERSION)) != FORMAT_VERSION:
            raise MienError(f"{file}: version {version!r} is not known; this Mien reads {FORMAT_VERSION}")
        return TypeAdapter(dict[str, _Entry]).validate_python(table)
    except ValidationError as errors:
        first = errors.errors()[0]
        steps = [str(step + 1) if isinstance(step, int) else step for step in first["loc"]]
        raise MienError(f"{file}: {'.'.join(steps)}: {first['msg']}") from None


def _check_names(
    file: str, entries: Mapping[str, _Entry], joints: Sequence[str], cues: Sequence[str]
) -> None:
    for name, entry in entries.items():
        _check_known(f"{file}: {name}.plays_on", entry.plays_on, cues)
        for number, move in enumerate(entry.moves, start=1):
            _check_known(f"{file}: {name}.moves.{number}", move.model_extra or (), joints)


def _check_known(place: str, names: Iterable[str], known: Sequence[str]) -> None:
    if unknown := set(names).difference(known):
        raise MienError(f"{place}: {min(unknown)!r} is not one of {', '.join(known)}")


def _score(name: str, entry: _Entry, skeleton: Skeleton) -> GestureScore:
    seconds = [move.seconds for move in entry.moves]
    offsets_deg = [skeleton.pose(move.model_extra or {}) for move in entry.moves]
    if offsets_deg[-1].any():
        seconds.append(RETURN_S)
        offsets_deg.append(skeleton.pose({}))
    return GestureScore((name, *entry.plays_on), np.array(seconds), np.array(offsets_deg))
