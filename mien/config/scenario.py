"""A practice scenario: who is upset, about what, and what they say at each stage."""

from enum import Enum
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StringConstraints, ValidationError

from mien.config.section import Section
from mien.config.text_files import read_toml
from mien.language.words import language_code
from mien.signals import MienError

BUNDLED = Path(__file__).with_name("scenarios")
DEFAULT_SCENARIO = "birthday"
MAX_SCENARIO_BYTES = 64 * 1024

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
Lines = Annotated[tuple[Text, ...], Field(min_length=1)]


class Tone(str, Enum):
    COLD = "cold"
    LOOSENING = "loosening"
    SOFT = "soft"
    WARM = "warm"


class ScenarioReplies(Section):
    better: Lines  # after a turn that gained
    worse: Lines


class Scenario(Section):
    version: Literal[1] = 1
    title: Text
    character: Text
    situation: Text  # told to the player
    opening: Text
    won: Text
    lost: Text
    start: int | None = Field(None, ge=20, le=40)  # by default, drawn from the seed
    cold: ScenarioReplies
    loosening: ScenarioReplies
    soft: ScenarioReplies

    @property
    def story(self) -> tuple[str, ...]:
        """What the player knows of the quarrel at the start."""
        return self.title, self.situation, self.opening


def bundled_scenarios() -> list[str]:
    return sorted({file.name.split(".")[0] for file in BUNDLED.glob("*.toml")})


def read_scenario(name: str, language: str) -> Scenario:
    """A file, or a bundled scenario's name."""
    bundled = bundled_scenarios()
    file = BUNDLED / f"{name}.{language_code(language)}.toml" if name in bundled else Path(name)
    if not file.exists():
        raise MienError(f"{name}: no such file, and the bundled scenarios are {', '.join(bundled)}")
    try:
        return Scenario.model_validate(read_toml(file, MAX_SCENARIO_BYTES))
    except ValidationError as errors:
        first = errors.errors()[0]
        raise MienError(f"{file}: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
