"""The little that the motion loop needs of the run's signals."""

from dataclasses import dataclass

import numpy as np

from mien.signals import (
    Affect,
    ArmCommand,
    ArmPause,
    FaceReading,
    Gesture,
    Reset,
    SpeechClip,
    Trip,
    VoiceActivity,
    VoiceCut,
    Voicing,
)

SYLLABLE_S = 0.08
BEAT_SPACING_S = 0.8


@dataclass(frozen=True, slots=True)
class Bearing:
    affect: Affect
    critical_task: bool = False


@dataclass(frozen=True, slots=True)
class Beats:
    times_s: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class GoTo:
    """Give up all expression, and move slowly to this pose."""

    pose_deg: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class ClientGoal:
    """From the client of /arm. It is void if the arm has halted since the client asked for it."""

    pose_deg: tuple[float, ...] | None  # None takes the arm, and holds it still
    halts: int  # as counted when the client asked


@dataclass(frozen=True, slots=True)
class ClientGone:
    pass


Expression = Bearing | Beats | GoTo | Gesture | FaceReading | VoiceActivity | VoiceCut
Cue = Expression | ArmCommand | ClientGoal | ClientGone | ArmPause | Trip | Reset


def beats_of(voicing: Voicing) -> Beats:
    return Beats(tuple(voicing.start_s + at_s for at_s in stresses_s(voicing.clip)))


def stresses_s(clip: SpeechClip) -> list[float]:
    """When the loudest syllables fall, keeping them apart. Loudness serves in any language."""
    width = round(SYLLABLE_S * clip.rate_hz)
    count = len(clip.samples) // width
    energies = np.square(clip.samples[: count * width]).reshape(count, width).mean(axis=1)
    loud = np.flatnonzero(energies > 0.3 * energies.max(initial=0))
    stresses: list[float] = []
    for index in loud[np.argsort(-energies[loud], kind="stable")].tolist():
        at_s = (index + 0.5) * SYLLABLE_S
        if all(abs(at_s - other_s) >= BEAT_SPACING_S for other_s in stresses):
            stresses.append(at_s)
    return sorted(stresses)
