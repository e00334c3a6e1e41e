"""Whether a spoken stop halts the arm, and how often other talk does.

    python benchmarks/spoken_stop.py [--only PART] [--every N] [--profile small] [--json]

`quiet`, `kitchen` and `own_voice` say "stop" to a real `mien run --arm sim`, in real time. `talk`,
`own_talk`, `own_echo` and `words` play speech without the word to the same ears and turn taker, as fast as
they take it. `phrases`, `chinese` and `cost` run the spotter alone. None of the people who speak was fitted
on, nor was the kitchen.
"""

import argparse
import json
import sys
import time
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from random import Random

import numpy as np
from scipy import signal as filters

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from live_room import BLOCK, ECHO_DELAY_S, LiveRoom, live_room

from mien.config.loading import load_settings
from mien.dialogue.turn_taking import TurnTaker
from mien.models.hearing.stop_spotter import StopSpotter
from mien.models.store import ModelStore
from mien.runtime.parts.hearing.ears import Ears
from mien.runtime.reading import open_reader
from mien.signals import HEARING_RATE_HZ as RATE_HZ
from mien.signals import Act, ArmPause, AudioBlock, Heard, Sound, StopSpotted, Transcribe, Transcription
from training.stops import recordings, surroundings, synthetic, wording
from training.stops.cache import cached
from training.stops.clips import Clip, cut, sounding_span_s
from training.stops.recordings import TEST
from training.stops.voices import Piper

SPEECH_LEVEL = 0.05
KITCHEN_DB = -6
HISS = 2e-4
PATIENCE_S = 2.5  # after the word's end
OWN_SENTENCES = 400


def at_speech_level(clip: Clip) -> np.ndarray:
    return clip.samples * (SPEECH_LEVEL / cut(clip, *sounding_span_s(clip.samples)).samples.std())


def try_stop(room: LiveRoom, stop: Clip, *, over_mien: bool) -> tuple[float, float]:
    """How long after the word's end Mien showed the arm halted, and tripped. Infinite if it never did."""
    room.get_going(speaking=over_mien)
    start_s = room.play(at_speech_level(stop))
    end_s = start_s + stop.marks[0].end_s  # of the vowel, since the "p" often cannot be heard
    room.wait_until(lambda: room.states[-1]["tripped"], end_s + PATIENCE_S)
    states = [state for state in room.states if state["seen_s"] > start_s + stop.marks[0].start_s]
    halted_s = next((s["seen_s"] for s in states if s["tripped"] or s["arm_paused"]), np.inf)
    tripped_s = next((s["seen_s"] for s in states if s["tripped"]), np.inf)
    if tripped_s < np.inf and not room.comes_to_rest():
        sys.exit("Mien showed a trip, and the arm went on moving")
    return halted_s - end_s, tripped_s - end_s


def time_stops(part: str, every: int, profile: str) -> dict[str, float]:
    stops = [clip for clip in recordings.words(TEST) if clip.marks][::every]
    noise = np.random.default_rng(0).normal(0, HISS, 60 * RATE_HZ)
    if part == "kitchen":
        dishes = recordings.noises(TEST)["dishes"]
        noise = dishes * (SPEECH_LEVEL * 10 ** (KITCHEN_DB / 20) / dishes.std())
    over_mien = part == "own_voice"
    with live_room(profile, noise, echo_level=SPEECH_LEVEL if over_mien else 0) as room:
        halts_s, trips_s = np.array([try_stop(room, stop, over_mien=over_mien) for stop in stops]).T
    figures = {"stops": len(stops), "speakers": len({stop.speaker for stop in stops})}
    for name, delays_s in (("halted", halts_s), ("tripped", trips_s)):
        median_ms, p95_ms = 1000 * np.percentile(delays_s[np.isfinite(delays_s)], [50, 95])
        figures |= {
            name: np.isfinite(delays_s).sum(),
            f"{name}_median_ms": median_ms,
            f"{name}_p95_ms": p95_ms,
        }
    return figures


def blocks_of(sounds: Iterable[np.ndarray], gap_s: float) -> list[AudioBlock]:
    stream = np.concatenate([np.pad(samples, (0, round(gap_s * RATE_HZ))) for samples in sounds])
    stream = (stream + np.random.default_rng(0).normal(0, HISS, len(stream))).astype(np.float32)
    return [AudioBlock(at / RATE_HZ, stream[at : at + BLOCK]) for at in range(0, len(stream), BLOCK)]


def echoes_of(blocks: list[AudioBlock]) -> list[AudioBlock]:
    """In another room each minute, as if the robot had been moved."""
    random, played = np.random.default_rng(2), np.concatenate([block.samples for block in blocks])
    echo = np.zeros(len(played) + 10 * RATE_HZ)
    for at in range(0, len(played), 60 * RATE_HZ):
        path = np.pad(surroundings.room(random), (round(ECHO_DELAY_S * RATE_HZ), 0))
        heard = filters.fftconvolve(played[at : at + 60 * RATE_HZ], path)
        echo[at : at + len(heard)] += heard * SPEECH_LEVEL / heard.std()
    return blocks_of([echo[: len(played)]], 0)


def count_false_stops(
    blocks: list[AudioBlock], profile: str, played: list[AudioBlock] | None = None
) -> dict[str, float]:
    """By the spotter or by Whisper alike."""
    settings, store = load_settings(None, {"profile": profile, "arm.device": "sim"}), ModelStore()
    ears, taker = (
        Ears(settings, store, open_reader(store, name="Mien").read),
        TurnTaker(settings, name="Mien", urgent=True),
    )
    handlers = {Sound: taker.hear, StopSpotted: taker.check_stop, Transcription: taker.accept}
    pauses = trips = 0
    for place, block in enumerate(blocks):
        signals = deque(ears.feed(block, played[place].samples if played else np.zeros_like(block.samples)))
        while signals:
            signal = signals.popleft()
            for action in handlers[type(signal)](signal) if type(signal) in handlers else []:
                if isinstance(action, Transcribe):
                    signals.append(ears.transcribe(action))
                pauses += isinstance(action, ArmPause) and action.paused
                if isinstance(action, Heard) and action.reading.act is Act.STOP:
                    trips += 1
                    print(f"tripped at {block.at_s:.1f} s, on: {action.text}", file=sys.stderr)
    return {"minutes": blocks[-1].at_s / 60, "pauses": pauses, "trips": trips}


def own_sentences() -> list[np.ndarray]:
    voice, random = Piper("ljspeech"), Random(0)
    return [voice.say(text, random)[0] for text in random.sample(wording.sentences(TEST), OWN_SENTENCES)]


def false_stops(part: str, every: int, profile: str) -> dict[str, float]:
    if part == "words":
        words = [at_speech_level(clip) for clip in recordings.words(TEST) if not clip.marks][::every]
        return {"words": len(words), **count_false_stops(blocks_of(words, gap_s=1.5), profile)}
    if part == "own_echo":
        played = blocks_of(cached("own-sentences", own_sentences)[::every], gap_s=1.0)
        return count_false_stops(echoes_of(played), profile, played)
    if part == "own_talk":  # as if none of the echo were cancelled
        talk = cached("own-sentences", own_sentences)
    else:
        talk = [clip.samples for clips in recordings.talk(TEST).values() for clip in clips]
    return count_false_stops(blocks_of(talk[::every], gap_s=0.4), profile)


def spot(blocks: list[AudioBlock], language: str) -> list[object]:
    spotter = StopSpotter(language)
    return [one for block in blocks for one in spotter.feed(Sound(block.at_s, block.samples, speech=False))]


def count_verdicts(kinds: dict[str, list[Clip]], every: int, language: str) -> dict[str, float]:
    figures = {}
    for kind, clips in kinds.items():
        heard = [
            spot(blocks_of([np.zeros(1), at_speech_level(clip)], 1), language) for clip in clips[::every]
        ]
        figures[kind] = len(heard)
        figures[f"{kind}_paused"] = sum(map(bool, heard))
        figures[f"{kind}_sure"] = sum(any(one.sure for one in spotted) for spotted in heard)
        figures[f"{kind}_lone"] = sum(any(one.lone for one in spotted) for spotted in heard)
    return figures


def spot_phrases(_: str, every: int, __: str) -> dict[str, float]:
    """A synthetic voice says "stop the timer", "don't stop", "stopwatch" and the like. None is lone."""
    name, random = synthetic.TEST_VOICE, Random(0)
    voice = Piper(name)
    phrases = cached(f"{name}-phrases", lambda: [synthetic.phrase(voice, name, random) for _ in range(100)])
    return count_verdicts({"phrases": list(filter(None, phrases))}, every, "en")


def spot_chinese(_: str, every: int, __: str) -> dict[str, float]:
    """A synthetic voice says 停 and other syllables. The talk is real."""
    name = synthetic.TEST_VOICE
    kinds = cached(f"{name}-mandarin", lambda: synthetic.mandarin(Piper(name), name, Random(0), scale=1))
    return count_verdicts(kinds | {"talk": recordings.talk(TEST)["speech/mandarin"]}, every, "zh")


def time_spotter(*_: object) -> dict[str, float]:
    """In real time, so that its caches cool between the blocks as they do in use."""
    blocks = blocks_of([clip.samples for clip in recordings.talk(TEST)["speech/english"]], 0)[:600]
    spotter, spent_s = StopSpotter("zh"), 0.0
    for block in blocks:
        time.sleep(BLOCK / RATE_HZ)
        began_s = time.process_time()
        spotter.feed(Sound(block.at_s, block.samples, speech=False))
        spent_s += time.process_time() - began_s
    return {"share_of_a_core": spent_s / (len(blocks) * BLOCK / RATE_HZ)}


PARTS = {
    **dict.fromkeys(("quiet", "kitchen", "own_voice"), time_stops),
    **dict.fromkeys(("talk", "own_talk", "own_echo", "words"), false_stops),
    "phrases": spot_phrases,
    "chinese": spot_chinese,
    "cost": time_spotter,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--every", type=int, default=1, help="use only every Nth recording")
    parser.add_argument("--profile", default="standard")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    for part in arguments.only or PARTS:
        figures = PARTS[part](part, arguments.every, arguments.profile)
        if arguments.json:
            print(json.dumps({"part": part, **figures}, default=float), flush=True)
        else:
            print(
                part, *(f"  {name:20} {value:.4g}" for name, value in figures.items()), sep="\n", flush=True
            )


if __name__ == "__main__":
    main()
