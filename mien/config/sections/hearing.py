"""[hearing]: the microphone and turn taking."""

from typing import Literal

from pydantic import Field

from mien.config.section import NameOrIndex, Section


class HearingSettings(Section):
    device: NameOrIndex = "default"  # a name, an index, a file or "none"
    model: str | None = None  # in place of the profile's Whisper: a size, a CTranslate2 folder or a hub name
    processor: Literal["auto", "cpu", "cuda"] = "auto"
    echo: Literal["cancel", "half-duplex", "none"] = "cancel"
    answer: Literal["always", "addressed", "push-to-talk"] = "always"
    names: tuple[str, ...] = ()  # that address Mien, besides the persona's
    follow_up_s: float = Field(8.0, ge=0, le=600)  # how long after a reply no name is needed
    shortest_pause_s: float | None = Field(None, ge=0.1, le=10)  # ends a turn that is plainly complete
    longest_pause_s: float = Field(1.8, ge=0.1, le=10)  # ends any turn
