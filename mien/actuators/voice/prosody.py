"""How a state sounds."""

from dataclasses import astuple, dataclass

import numpy as np

from mien.config.sections.voice import VoiceSettings
from mien.signals import CALM, Affect

# Mien's ordinary states lie near to rest, so the response is steep there and then levels off.
STEEPNESS = (2.0, 1.5, 1.5)  # of valence, arousal and dominance

# Change per unit of valence, arousal and dominance, from training/measure_prosody.py.
# Zero stands where fewer than eight of the ten actors agree on the sign.
EMODB = {
    "pitch_semitones": (1.31, 13.09, 0.0),
    "range_log2": (0.28, 0.0, 0.83),
    "rate_log2": (0.19, 0.48, -0.25),
    "pause_log2": (-0.21, 0.0, 0.30),
    "brightness_db": (0.0, 9.75, 8.92),
}
# How much of that Mien shows, and the limits within which the voice stays itself. The actors shout.
SHARE_AND_LIMITS = {
    "pitch_semitones": (0.4, -3.0, 6.0),
    "range_log2": (0.8, -0.8, 0.7),
    "rate_log2": (0.8, -0.4, 0.45),
    "pause_log2": (1.0, -1.0, 1.0),
    "brightness_db": (0.5, -5.0, 7.0),
}
# EmoDB's clips were levelled, so loudness follows brightness: both come of effort.
LOUDNESS_PER_BRIGHTNESS = 0.9


@dataclass(frozen=True, slots=True)
class Prosody:
    """Changes to neutral speech."""

    pitch_semitones: float = 0.0
    range_ratio: float = 1.0
    rate_ratio: float = 1.0
    pause_ratio: float = 1.0
    brightness_db: float = 0.0
    loudness_db: float = 0.0


def prosody_for(affect: Affect, settings: VoiceSettings) -> Prosody:
    away = np.subtract(astuple(affect), astuple(CALM))
    shown = settings.expressiveness * np.tanh(away * STEEPNESS)
    change = {
        name: float(np.clip(share * np.dot(EMODB[name], shown), least, most))
        for name, (share, least, most) in SHARE_AND_LIMITS.items()
    }
    rate_ratio = settings.speed * 2 ** change["rate_log2"]
    return Prosody(
        pitch_semitones=settings.pitch_semitones + change["pitch_semitones"],
        range_ratio=2 ** change["range_log2"],
        rate_ratio=rate_ratio,
        pause_ratio=2 ** change["pause_log2"] / rate_ratio,
        brightness_db=change["brightness_db"],
        loudness_db=settings.volume_db + LOUDNESS_PER_BRIGHTNESS * change["brightness_db"],
    )
