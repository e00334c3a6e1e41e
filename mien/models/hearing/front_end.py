"""The cheap part of hearing, run on every block: echo, speech, bangs and a spoken stop."""

from copy import deepcopy
from dataclasses import replace

import numpy as np

from mien.models.hearing.bangs import BangDetector
from mien.models.hearing.echo import EchoFilter
from mien.models.hearing.echo_check import EchoCheck
from mien.models.hearing.speech_detector import FRAME_SAMPLES, SpeechDetector
from mien.models.hearing.stop_spotter import StopSpotter
from mien.signals import (
    HEARING_RATE_HZ,
    AudioBlock,
    Event,
    EventKind,
    Samples,
    Sound,
    StopSpotted,
    VoiceActivity,
)

# Where the canceller leaves less of the power than this, the rest is echo too.
RESIDUE_SHARE = 0.03
ACTIVITY_HOLDS_S = 0.25


class FrontEnd:
    def __init__(self, echo_mode: str = "none", spotter: StopSpotter | None = None) -> None:
        self.echo = EchoFilter(echo_mode)
        self._detector = SpeechDetector()
        self._spotter = spotter
        self._raw_spotter = deepcopy(spotter)
        self._echo_check = EchoCheck()
        self._bangs = BangDetector()
        self._waiting: Samples = np.zeros((2, 0), np.float32)
        self._last_speech_s: float | None = None

    def feed(self, block: AudioBlock, played: Samples) -> list[Sound | VoiceActivity | Event | StopSpotted]:
        heard = np.where(np.isfinite(block.samples), block.samples, 0)
        self._waiting = np.concatenate([self._waiting, self.echo.feed(heard, played)], axis=1)
        if self._spotter:
            self._echo_check.feed(heard, played)
        end_s = block.at_s + len(heard) / HEARING_RATE_HZ
        signals: list[Sound | VoiceActivity | Event | StopSpotted] = []
        while self._waiting.shape[1] >= FRAME_SAMPLES:
            offset = len(heard) - self.echo.held_samples - self._waiting.shape[1]
            (raw, clean), self._waiting = self._waiting[:, :FRAME_SAMPLES], self._waiting[:, FRAME_SAMPLES:]
            sound = self._judge(block.at_s + offset / HEARING_RATE_HZ, raw, clean.copy())
            signals += [sound, *self._activity(sound)]
            signals += self._stops_in(sound, raw, end_s)
            if self._bangs.feed(sound):
                signals.append(Event(sound.end_s, EventKind.STARTLE))
        return signals

    def _stops_in(self, sound: Sound, raw: Samples, now_s: float) -> list[StopSpotted]:
        spotted = self._spotter.feed(sound) if self._spotter else []
        if not sound.echo:
            return spotted
        if self._raw_spotter and not sound.masked:  # the canceller often takes the word out with the echo
            spotted += self._raw_spotter.feed(replace(sound, samples=raw))
        return [one for one in spotted if not self._echo_check.is_only_echo(now_s - one.at_s)]

    def _judge(self, at_s: float, raw: Samples, clean: Samples) -> Sound:
        speech, certainty = self._detector.judge(clean)
        if self.echo.echoing and clean.var() < RESIDUE_SHARE * raw.var():
            speech = False
        echo = self.echo.echoing
        return Sound(at_s, clean, speech, certainty, echo, masked=echo and self.echo.half_duplex)

    def _activity(self, sound: Sound) -> list[VoiceActivity]:
        last_s = self._last_speech_s
        if sound.speech and not sound.masked:
            self._last_speech_s = sound.end_s
            return [VoiceActivity(sound.end_s, speaking=True)] if last_s is None else []
        if last_s is None or sound.end_s - last_s < ACTIVITY_HOLDS_S:
            return []
        self._last_speech_s = None
        return [VoiceActivity(last_s, speaking=False)]
