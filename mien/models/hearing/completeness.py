"""Judges from words and intonation whether a person has finished their sentence."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mien.language.words import HAN
from mien.models.hearing.network import States
from mien.models.hearing.pitch import AUDIBLE_DB, Contour
from mien.models.hearing.whisper import Transcript
from mien.models.hearing.words import words_of

DANGLING, LEAST, LEADING_IN = 0.03, 0.15, 0.35
LEAST_IN_CHINESE = 0.4  # Whisper often leaves its full stops out
CLOSING_STEPS, AFTER_STEPS = 15, 20  # of 20 ms, before and after the end of the sound
HEADS = Path(__file__).with_name("turn_ends")
RULE_SHARE = 0.3  # of the evidence from punctuation and pitch, which a head has mostly heard for itself

# Hardly any sentence ends on one of these.
OPENER = re.compile(
    r"an?|the|my|y?our|their|its|and|or|but|because|if|than|whether|although|unless|whose|very"
    r"|i|(i|we|you|they)'(m|re|ve|ll|d)|(he|she|it|that|there|what|let)'s|um|uh|er|mrs?|dr"
    r"|.*(和|跟|与|或者|但是|可是|因为|所以|然后|如果|而且|就是|把|被|一个|呃|帮我)"
)
# These end a question ("what is it for?") far more often than a statement.
LINK = re.compile(
    r"of|to|for|with|at|from|into|onto|by|as|about|in|between|towards?|upon|via"
    r"|is|are|was|were|has|had|been|called|named|when|where|which|while|he|she|we|they"
)
# Whisper gives each of these a full stop, though a sentence follows as often as not.
LEAD_IN = re.compile(
    r"thanks|thank you|ok|okay|well|so|now|right|hey|hi|hello|sorry|excuse me|actually|you know"
)


@dataclass(frozen=True, slots=True)
class EndingHead:
    """Hears in Whisper's states how a phrase closes: its tune, its pace and its last words."""

    weights: NDArray[np.float32]
    bias: NDArray[np.float32]

    def log_odds(self, states: States, steps: int) -> float:
        return float(closing_states(states, steps) @ self.weights + self.bias)

    @classmethod
    def load(cls, whisper: str) -> "EndingHead | None":
        """By the model's name on the hub. Only some have one."""
        file = HEADS / f"{whisper.removeprefix('openai/')}.npz"
        if not (whisper.startswith("openai/") and file.is_file()):
            return None
        with np.load(file) as stored:
            return cls(**stored)


def closing_states(states: States, steps: int) -> NDArray[np.float32]:
    """`steps` of the states are of the sound, and the rest of the silence after it."""
    closing, after = states[max(0, steps - CLOSING_STEPS) : steps], states[steps : steps + AFTER_STEPS]
    return np.concatenate([closing.mean(axis=0), after.mean(axis=0)])


def dangles(text: str) -> bool:
    """Whether the last word calls for another."""
    words = re.findall(r"[\w']+", text.casefold().replace("’", "'"))
    if not words:
        return False
    return bool(OPENER.fullmatch(words[-1]) or (LINK.fullmatch(words[-1]) and not text.endswith("?")))


def completeness(transcript: Transcript, contour: Contour, heard_log_odds: float | None) -> float:
    """The chance that the sentence has ended. `heard_log_odds` is an `EndingHead`'s."""
    text = transcript.text
    if dangles(text):
        return DANGLING
    if LEAD_IN.fullmatch(" ".join(words_of(text))):
        return LEADING_IN
    fade_db, fall_semitones = _closing_tone(contour)
    share = transcript.ending_share
    evidence = (
        -1.9
        + math.log((share + 0.02) / (1.02 - share))
        + 0.18 * fade_db
        + (0.8 if text.endswith(("?", "？")) else 0.08 * fall_semitones)
        - (0.7 if len(words_of(text)) <= 2 else 0.0)
    )
    if heard_log_odds is not None:
        return max(1 / (1 + math.exp(-heard_log_odds - RULE_SHARE * evidence)), LEAST)
    return max(1 / (1 + math.exp(-evidence)), LEAST_IN_CHINESE if re.search(f"[{HAN}]", text) else LEAST)


def _closing_tone(contour: Contour) -> tuple[float, float]:
    """How far the voice fades, and its pitch falls, at the end. One who will go on keeps both up."""
    audible = np.flatnonzero(contour.level_db > AUDIBLE_DB)
    closing_db = contour.level_db[: audible[-1] + 1][-CLOSING_STEPS:]
    fade_db = contour.level_db[audible].mean() - closing_db.mean()
    semitones = contour.semitones[contour.voiced]
    fall = np.median(semitones) - np.median(semitones[-CLOSING_STEPS // 3 :]) if len(semitones) else 0.0
    return float(np.clip(fade_db, -3, 8)), float(np.clip(fall, -2, 4))
