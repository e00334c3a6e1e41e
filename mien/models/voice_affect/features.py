"""What the voice's heads see of an utterance. None of it depends on the microphone's gain."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mien.models.hearing.network import States
from mien.models.hearing.pitch import FFT_SAMPLES, Contour
from mien.models.hearing.whisper import STATE_SAMPLES
from mien.signals import HEARING_RATE_HZ, Sound

Vector = NDArray[np.float64]

BAND_EDGES_HZ = (80, 300, 600, 1000, 2000, 4000)  # a telephone or a headset carries nothing higher
USUAL_SEMITONES = 8.0


def speech_steps(sounds: Sequence[Sound]) -> NDArray[np.intp]:
    """Which steps of 20 ms are speech."""
    is_speech = np.concatenate([np.full(len(sound.samples), sound.speech) for sound in sounds])
    return np.flatnonzero(is_speech[STATE_SAMPLES // 2 :: STATE_SAMPLES])


def state_summary(states: States, sounds: Sequence[Sound]) -> Vector:
    """The mean of Whisper's encoder states over the moments of speech, and then their spread."""
    steps = speech_steps(sounds)
    spoken = states[steps[steps < len(states)]].astype(np.float64)
    return np.concatenate([spoken.mean(axis=0), spoken.std(axis=0)])


def acoustics(contour: Contour) -> Vector:
    """Pitch, its range and its movement; how level varies; and how effort tilts the spectrum."""
    audible = contour.level_db > -30
    has_pitch = contour.voiced.sum() >= 3
    semitones = contour.semitones[contour.voiced] if has_pitch else np.full(3, USUAL_SEMITONES)
    low, middle, high = np.percentile(semitones, [15, 50, 85])
    movement = np.median(np.abs(np.diff(semitones)))
    power = contour.spectra[contour.voiced if has_pitch else audible].mean(axis=0)
    edges = np.array(BAND_EDGES_HZ) * FFT_SAMPLES // HEARING_RATE_HZ
    bands = np.add.reduceat(power, edges)[:-1] + 1e-20
    levels_db = contour.level_db[audible]
    voicing = contour.voiced.sum() / audible.sum()
    tilt_db = np.maximum(10 * np.log10(bands / bands.sum()), -35)
    return np.array([middle, high, min(high - low, 14), movement, levels_db.std(), voicing, *tilt_db])
