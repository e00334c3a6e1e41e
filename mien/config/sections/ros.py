"""[ros]: the ROS 2 bridge."""

from pydantic import Field

from mien.config.section import Section
from mien.config.sections.ecg import MAX_ECG_RATE_HZ, MIN_ECG_RATE_HZ


class RosSettings(Section):
    enabled: bool = False
    namespace: str = Field("/", pattern=r"^/?([A-Za-z_][A-Za-z0-9_]*/?)*$")
    # For publishers that do not put their rate in the message's layout.
    audio_rate_hz: int = Field(16_000, ge=8_000, le=192_000)
    ecg_rate_hz: float | None = Field(None, ge=MIN_ECG_RATE_HZ, le=MAX_ECG_RATE_HZ)

    def absolute(self, name: str) -> str:
        return "/" + f"{self.namespace.strip('/')}/{name}".strip("/")
