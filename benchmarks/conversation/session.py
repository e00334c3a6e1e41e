"""The recording that both systems hear, and the scoring of what each played in answer."""

import csv
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

SPEECH = Path(__file__).resolve().parents[3] / "shared" / "data" / "speech"
FOLDERS = {"orders": "orders", "read": "english"}
RATE_HZ = 16_000
STEP_S = 0.01
ANSWER_WINDOW_S = 4.0  # from the end of one utterance to the start of the next
ROOM_NOISE = 10 ** (-65 / 20)
AUDIBLE = 0.01
NEW_ANSWER_AFTER_S = 0.3


@dataclass(frozen=True)
class Spoken:
    start_s: float
    end_s: float
    text: str  # of an order, only the phrases that it holds, with "|" between them


def write_session(file: Path, kind: str, count: int, hesitation_s: float) -> list[Spoken]:
    """The first orders, or the shortest readings. The first utterance comes twice, to warm up."""
    folder = SPEECH / FOLDERS[kind]
    with (folder / "labels.csv").open(encoding="utf-8") as labels:
        rows = sorted(csv.DictReader(labels), key=lambda row: float(row.get("seconds", 0)))[:count]
    parts, script = [_silence(1.0)], []
    for row in [rows[0], *rows]:
        speech = _trimmed(soundfile.read(folder / row["file"])[0])
        if hesitation_s:
            speech = np.insert(speech, _gap_between_words(speech), _silence(hesitation_s))
        start_s = sum(map(len, parts)) / RATE_HZ
        script.append(Spoken(start_s, start_s + len(speech) / RATE_HZ, row.get("text") or row["phrases"]))
        parts += [speech, _silence(ANSWER_WINDOW_S)]
    sound = np.concatenate(parts)
    soundfile.write(file, sound + np.random.default_rng(0).normal(0, ROOM_NOISE, len(sound)), RATE_HZ)
    return script


def latencies_ms(played: Path, script: list[Spoken]) -> list[float]:
    """From the end of speech to the first audible sample. Infinite where no answer came in time."""
    onsets_s = _onsets_s(played)
    waits_s = [
        min((at_s - spoken.end_s for at_s in onsets_s if at_s > spoken.end_s), default=math.inf)
        for spoken in script
    ]
    return [1000 * wait_s if wait_s < ANSWER_WINDOW_S else math.inf for wait_s in waits_s]


def cut_offs(played: Path, script: list[Spoken]) -> int:
    """The utterances during which an answer began, in a pause of any kind."""
    onsets_s = _onsets_s(played)
    return sum(any(spoken.start_s < at_s <= spoken.end_s for at_s in onsets_s) for spoken in script)


def _onsets_s(played: Path) -> list[float]:
    sound, rate_hz = soundfile.read(played)
    audible_s = np.flatnonzero(np.abs(sound) > AUDIBLE) / rate_hz
    return audible_s[np.diff(audible_s, prepend=-math.inf) > NEW_ANSWER_AFTER_S].tolist()


def _levels_db(sound: np.ndarray) -> np.ndarray:
    step = round(STEP_S * RATE_HZ)
    emphasised = sound[1:] - 0.9 * sound[:-1]  # so that a final "s" counts, and rumble does not
    power = emphasised[: len(emphasised) // step * step].reshape(-1, step).var(axis=1)
    return 10 * np.log10(np.convolve(power, np.ones(3) / 3, "same") + 1e-12)


def _trimmed(sound: np.ndarray) -> np.ndarray:
    """To the speech itself, found by its level alone, so that neither system's detector has a say."""
    levels_db = _levels_db(sound)
    floor_db, speech_db = np.percentile(levels_db, [5, 95])
    loud = levels_db > max(floor_db + 10, speech_db - 30)
    lasting = np.flatnonzero(np.convolve(loud, np.ones(7), "valid") == 7)  # longer than a click
    return sound[round(lasting[0] * STEP_S * RATE_HZ) : round((lasting[-1] + 7) * STEP_S * RATE_HZ)]


def _gap_between_words(speech: np.ndarray) -> int:
    """The quietest tenth of a second in the middle third."""
    levels_db = np.convolve(_levels_db(speech), np.ones(9), "same")
    third = len(levels_db) // 3
    return round((third + np.argmin(levels_db[third : 2 * third])) * STEP_S * RATE_HZ)


def _silence(duration_s: float) -> np.ndarray:
    return np.zeros(round(duration_s * RATE_HZ))
