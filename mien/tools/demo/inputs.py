"""Makes the demo's synthetic sound and ECG files, and plays its operator."""

from pathlib import Path

import numpy as np
import soundfile

from mien.runtime.parts.speaking.voice import Voice
from mien.runtime.session import Session
from mien.signals import Reset, Tick
from mien.tools.demo.story import DURATION_S, HEART_RATE_BPM, LINES, OPERATOR_RESETS_AT_S

ECG_RATE_HZ = 250
BREATHS_PER_S = 0.25
# The P, Q, R, S and T waves: each one's time from the R peak and its width in seconds, and its millivolts.
WAVES = (
    (-0.17, 0.022, 0.12),
    (-0.03, 0.009, -0.12),
    (0, 0.011, 1.1),
    (0.03, 0.01, -0.25),
    (0.23, 0.04, 0.28),
)


def write_speech(file: Path, voice: Voice) -> None:
    clips = [voice.render(line.text, line.manner) for line in LINES]
    rate_hz = clips[0].rate_hz
    track = np.zeros(DURATION_S * rate_hz, np.float32)
    for line, clip in zip(LINES, clips, strict=True):
        start = round(line.at_s * rate_hz)
        track[start : start + len(clip.samples)] = clip.samples
    soundfile.write(file, track, rate_hz)


def write_ecg(file: Path) -> None:
    times_s = np.arange(DURATION_S * ECG_RATE_HZ) / ECG_RATE_HZ
    breath = np.sin(2 * np.pi * BREATHS_PER_S * times_s)
    rate_bpm = np.interp(times_s, *np.transpose(HEART_RATE_BPM)) + 2 * breath
    beats_so_far = np.cumsum(rate_bpm / 60) / ECG_RATE_HZ + 0.5
    from_peak_s = (beats_so_far - np.round(beats_so_far)) * 60 / rate_bpm
    millivolts = 0.05 * breath + np.random.default_rng(0).normal(0, 0.01, len(times_s))
    for offset_s, width_s, height_mv in WAVES:
        millivolts += height_mv * np.exp(-0.5 * ((from_peak_s - offset_s) / width_s) ** 2)
    np.savetxt(file, millivolts, fmt="%.3f", header=f"Synthetic ECG\nSampling Rate (Hz):= {ECG_RATE_HZ}")


def press_reset_on_cue(session: Session) -> None:
    def press(tick: Tick) -> None:
        if tick.at_s == OPERATOR_RESETS_AT_S:
            session.post(Reset(tick.at_s))

    session.subscribe(Tick, press)
