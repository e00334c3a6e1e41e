"""[voice]: synthesis and the speaker."""

from pydantic import Field

from mien.config.section import NameOrIndex, Section


class VoiceSettings(Section):
    device: NameOrIndex = "default"  # a name, an index, FILE.wav or "none"
    name: str | None = None  # a Piper voice, by name or file, in place of the language's own
    chinese_name: str = "zh_CN-huayan-medium"  # speaks Chinese text, unless `name` can
    speaker_id: int = Field(0, ge=0)  # where `name` holds several speakers
    expressiveness: float = Field(1.0, ge=0, le=2)  # 0 ignores the state
    speed: float = Field(1.0, ge=0.6, le=1.6)
    pitch_semitones: float = Field(0.0, ge=-6, le=6)
    volume_db: float = Field(0.0, ge=-40, le=10)
