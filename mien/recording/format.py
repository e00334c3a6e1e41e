"""What a recording holds: one MCAP topic of JSON for each kind of signal."""

import hashlib
import json
import platform
from dataclasses import asdict, dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, get_args

from mien.signals import (
    Ignition,
    Input,
    Latency,
    Lent,
    LineDropped,
    Opening,
    PartStatus,
    Phoneme,
    RawSample,
    Reset,
    Say,
    SenseSwitch,
    State,
    Step,
    Thinking,
    Trip,
    Turn,
    Typed,
    ViewerErased,
    ViewerTurn,
    VoiceActivity,
    VoiceCut,
)

FORMAT_VERSION = 3  # from 3 on, a message leaves out what is None
HEADER_TOPIC = "/header"

# The folders whose code decides what the mind does.
_MIND_SOURCES = ("config", "dialogue", "engine", "language", "mind", "safety", "signals", "viewers")


@dataclass(frozen=True, slots=True)
class Header:
    format_version: int
    build: str
    settings: dict[str, Any]
    opening: Opening
    part: int = 1


@dataclass(frozen=True, slots=True)
class Lips:
    """A clip of Mien's speech without its sound."""

    start_s: float
    text: str
    phonemes: tuple[Phoneme, ...]


# What happened around the mind, which no replay can recompute.
Surrounding = (
    Latency
    | PartStatus
    | Lips
    | VoiceCut
    | Thinking
    | VoiceActivity
    | SenseSwitch
    | Lent
    | Typed
    | LineDropped
    | ViewerErased
)
SURROUNDINGS = get_args(Surrounding)
Recorded = Step | Surrounding | RawSample

# Inputs are what replay feeds to the mind. Outputs are kept to compare with, and for the report.
INPUT_TOPICS: dict[type, str] = {kind: f"/input/{kind.__name__}" for kind in get_args(Input)}
OUTPUT_TOPICS: dict[type, str] = {
    kind: f"/output/{kind.__name__}"
    for kind in (State, Turn, ViewerTurn, Ignition, Say, Trip, Reset, *SURROUNDINGS)
}


def encode(signal: Any) -> bytes:
    return json.dumps(asdict(signal), separators=(",", ":")).encode()


@cache
def this_build() -> str:
    """Names the mind's code and the platform. Where two builds are equal, so must the bits be."""
    package = Path(__file__).parents[1]
    digest = hashlib.sha256()
    for folder in _MIND_SOURCES:
        for file in sorted((package / folder).rglob("*.*")):
            if file.suffix in (".py", ".md", ".toml", ".txt", ".json"):
                digest.update(file.read_bytes())
    python = ".".join(platform.python_version_tuple()[:2])
    return f"{version('mien')}+{digest.hexdigest()[:12]} {platform.system()} {platform.machine()} {python}"
