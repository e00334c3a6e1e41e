"""From a phrase's sounds to its words, with all that can be told from the same pass."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mien.language.words import simplified
from mien.models.hearing.completeness import EndingHead, completeness
from mien.models.hearing.network import States
from mien.models.hearing.pitch import Contour, contour_of
from mien.models.hearing.whisper import STATE_SAMPLES, Transcript, Whisper
from mien.models.hearing.words import words_of
from mien.signals import HEARING_RATE_HZ, Sound, Transcribe

MIN_SPEECH_S = 0.09
HEARD_PAUSE_S = 0.03  # of the pause, that counts as part of how a phrase closes
SURE, SURE_FOR_S = 0.9, 0.09
MAX_NO_SPEECH, MIN_LOG_PROBABILITY = 0.45, -0.8
CRY = re.compile(r"[aeiouwh]+|m+|hm+|yeah|hey|[啊哦哇哈呜嗯喔]")


@dataclass(frozen=True, slots=True)
class Speech:
    text: str  # empty where it could not be made out
    rivals: tuple[str, ...]
    completeness: float
    states: States
    contour: Contour


def recognise(
    whisper: Whisper, job: Transcribe, head: EndingHead | None, is_wanted: Callable[[], bool]
) -> Speech | None:
    """None for a noise."""
    spoken = [sound for sound in job.sounds if sound.speech]
    if sum(sound.end_s - sound.at_s for sound in spoken) < MIN_SPEECH_S:
        return None
    samples = np.concatenate([sound.samples for sound in job.sounds])
    states = whisper.encode(samples)
    transcript = whisper.transcribe(states, job.earlier_words, job.guess, is_wanted)
    if not _is_speech(transcript, spoken):
        return None
    text = simplified(transcript.text) if whisper.language == "zh" else transcript.text
    contour = contour_of(samples)
    steps = round((spoken[-1].end_s - job.sounds[0].at_s + HEARD_PAUSE_S) * HEARING_RATE_HZ / STATE_SAMPLES)
    chance = completeness(transcript, contour, head.log_odds(states, steps) if head else None)
    return Speech(text if words_of(text) else "", transcript.rivals, chance, states, contour)


def _is_speech(transcript: Transcript, spoken: Sequence[Sound]) -> bool:
    """Whisper finds words in any noise. Silero is seldom sure of a noise, but neither is it of a shriek."""
    sure_s = sum(sound.end_s - sound.at_s for sound in spoken if sound.certainty > SURE)
    if sure_s >= SURE_FOR_S:
        return True
    is_confident = transcript.no_speech < MAX_NO_SPEECH and transcript.log_probability > MIN_LOG_PROBABILITY
    return is_confident and not _is_a_cry(words_of(transcript.text))


def _is_a_cry(words: Sequence[str]) -> bool:
    """Whisper writes a baby as "oh, oh, oh", and a dog as "don't go, don't go, don't go"."""
    return all(map(CRY.fullmatch, words)) or 1 < len(set(words)) <= len(words) / 3
