"""Hours of looped real recordings through the real estimators, while devices and clients come and go."""

import argparse
import csv
import itertools
import json
import logging
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import psutil
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from mien.config.loading import load_settings
from mien.config.sections.ecg import EcgSettings
from mien.runtime.core import RunOptions
from mien.runtime.parts.sensing.sources import SampleSources
from mien.runtime.running import Run
from mien.sensors.audio_file import read_audio
from mien.sensors.camera_files import open_picture_file
from mien.sensors.ecg.source import open_ecg
from mien.signals import HEARING_RATE_HZ, AudioBlock, Frame, PartStatus, Reset, Tick, Trip, Turn

SHARED = Path(__file__).resolve().parents[2] / "shared"
DATA = SHARED / "data"
BLOCK_SAMPLES = 512
CAMERA_RATE_HZ = 2  # at the usual five, faces would take half of the run
CYCLE_S = 1200
# The seconds of each cycle for which a device is unplugged.
UNPLUGGED_S = {"mic": (1145, 1195), "camera": (300, 900), "ecg": (800, 1100)}


class Looped:
    """A source that plays recordings one after another, without end, and is unplugged now and then."""

    live = False

    def __init__(self, name: str, recordings: Callable[[], Iterator[Iterator]]) -> None:
        self._name, self._recordings = name, recordings

    def read(self) -> Iterator:
        gone_s, back_s = UNPLUGGED_S[self._name]
        start_s, plugged = 0.0, True
        while True:
            for recording in self._recordings():
                at_s = step_s = 0.0
                for sample in recording:
                    at_s, step_s = sample.at_s, sample.at_s - at_s
                    if plugged == (gone_s <= (start_s + at_s) % CYCLE_S < back_s):
                        plugged = not plugged
                        yield PartStatus(start_s + at_s, self._name, plugged, "back" if plugged else "gone")
                    if plugged:
                        yield replace(sample, at_s=start_s + at_s)
                start_s += at_s + step_s

    def close(self) -> None:
        pass


def minutes_of_speech() -> Iterator[Iterator[AudioBlock]]:
    with (DATA / "speech/english/labels.csv").open(encoding="utf-8") as labels:
        files = [row["file"] for row in csv.DictReader(labels) if float(row["seconds"]) < 8]
    room = np.random.default_rng(0).normal(0, 3e-4, 60 * HEARING_RATE_HZ).astype(np.float32)
    for file in files:
        minute, speech = room.copy(), read_audio(DATA / "speech/english" / file)
        minute[HEARING_RATE_HZ : HEARING_RATE_HZ + len(speech)] += speech
        starts = range(0, len(minute), BLOCK_SAMPLES)
        yield iter([AudioBlock(i / HEARING_RATE_HZ, minute[i : i + BLOCK_SAMPLES]) for i in starts])


@cache
def frames_of(video: Path) -> list[Frame]:
    return list(open_picture_file(video, rate_hz=CAMERA_RATE_HZ).read())


def videos() -> Iterator[Iterator]:
    """Each frame is a fresh copy, as a camera's is, so that one which is never let go shows as growth."""
    for file in sorted((DATA / "face/webcam").glob("*.mkv")):
        yield (replace(frame, bgr=frame.bgr.copy()) for frame in frames_of(file))


def heart_records() -> Iterator[Iterator]:
    for file in sorted((DATA / "ecg/mitdb").glob("*.hea")):
        yield open_ecg(EcgSettings(device=str(file)), time.monotonic).read()


def visit(run: Run, ended: threading.Event) -> None:
    for path in itertools.cycle(("avatar", "console")):
        if ended.wait(2):
            return
        with suppress(OSError, WebSocketException), connect(f"ws{run.body.console.url[4:]}{path}") as client:
            for _ in range(10):
                client.recv(timeout=10)


def rss_mb() -> float:
    return psutil.Process().memory_info().rss / 1e6


class Tally(logging.Handler):
    def __init__(self, settled_s: float) -> None:
        super().__init__(logging.ERROR)
        self.settled_s = settled_s
        self.at_s = 0.0
        self.turns = self.trips = self.crashes = 0
        self.resident_mb: list[float] = []  # each minute, once settled

    def emit(self, record: logging.LogRecord) -> None:
        self.crashes += 1
        logging.lastResort.emit(record)

    def count_turn(self, _: Turn) -> None:
        self.turns += 1

    def count_trip(self, trip: Trip) -> None:
        self.trips += 1  # nothing here gives cause for one
        print(f"tripped at {trip.at_s:.0f} s: {trip.detail}", file=sys.stderr)

    def tick(self, tick: Tick) -> None:
        if tick.at_s // CYCLE_S > self.at_s // CYCLE_S:
            print(f"{tick.at_s / 3600:.1f} h: {self.turns} turns, {rss_mb():.1f} MB", file=sys.stderr)
        self.at_s = tick.at_s
        if tick.at_s >= self.settled_s + 60 * len(self.resident_mb):
            self.resident_mb.append(rss_mb())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=8)
    parser.add_argument("--profile", default="small")
    parser.add_argument("--llm", default="embedded")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    os.environ.setdefault("MIEN_MODELS", str(SHARED / "models"))

    flags = {"voice.device": "none", "arm.device": "sim", "console.port": 0, "upkeep.recordings_mb": 20}
    settings = load_settings(None, flags | {"profile": arguments.profile, "llm.source": arguments.llm})
    sources = SampleSources(
        Looped("mic", minutes_of_speech), Looped("camera", videos), Looped("ecg", heart_records)
    )
    tally, ended = Tally(settled_s=3600 * min(1, arguments.hours / 2)), threading.Event()
    logging.getLogger().addHandler(tally)
    began_s = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        options = RunOptions(Path(folder), recording=Path(folder) / "soak.mcap")
        with Run(settings, options, fast=True, sources=sources) as run:
            run.body.session.subscribe(Turn, tally.count_turn)
            run.body.session.subscribe(Trip, tally.count_trip)
            # Left tripped, Mien would rest its models for the remaining hours.
            run.body.session.subscribe(Trip, lambda trip: run.body.session.post(Reset(trip.at_s)))
            run.body.session.subscribe(Tick, tally.tick)
            threading.Thread(target=visit, args=(run, ended), daemon=True).start()
            try:
                run.play(arguments.hours * 3600)
            except Exception:
                logging.exception("The run crashed")
            ended.set()

    resident_mb = tally.resident_mb or [0.0]
    figures = {
        "hours": round(tally.at_s / 3600, 3),
        "turns": tally.turns,
        "times_real_time": round(tally.at_s / (time.perf_counter() - began_s), 1),
        "rss_mb": round(resident_mb[-1], 1),
        "rss_growth_mb": round(resident_mb[-1] - resident_mb[0], 1),
        "crashes": tally.crashes,
        "false_trips": tally.trips,
    }
    print(json.dumps(figures) if arguments.json else "\n".join(f"{k:16} {v}" for k, v in figures.items()))


if __name__ == "__main__":
    main()
