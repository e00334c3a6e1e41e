"""Soaks a real `mien run` in real time, with people, viewers, tools, stops, faults, overload and unplugging.

Rounds of every scene are played in a seeded order. It prints a verdict, and exits with 1 on any failure.
It needs Linux, PulseAudio, GStreamer and the public recordings. `soak.py` covers hours on a virtual clock.
"""

import argparse
import itertools
import json
import os
import random
import shutil
import signal
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import httpx
from websockets.exceptions import WebSocketException

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from soaking.devices import CAMERA_RATE_HZ, Arm, Camera, Headset
from soaking.scenes import SCENES, Lab
from soaking.server import moody_server
from soaking.watched import PATIENCE_S, Failure, Watched

from tests.doubles.ecg_boards import Emulator, Olimex
from tests.support import SHARED, mien

MOST_GROWTH = {"memory_mb": 30, "threads": 2, "descriptors": 3, "processes": 0}
LAST_SAMPLES = 9
BETWEEN_PAGES_S = 5.0
BROKEN = (Failure, OSError, WebSocketException, httpx.HTTPError)


def open_lab(cleanup: ExitStack, folder: Path, profile: str, seed: int) -> Lab:
    os.environ.setdefault("MIEN_MODELS", str(SHARED / "models"))
    arm = Arm(folder)
    cleanup.callback(arm.close)
    headset = Headset(folder / "home")
    cleanup.callback(headset.unplug)
    camera, ecg = Camera(SHARED / "data/face/webcam/again.mkv"), Emulator(Olimex(256), folder / "ttyECG")
    server = cleanup.enter_context(moody_server())
    (folder / "mien.toml").write_text(f"[camera]\nrate_hz = {CAMERA_RATE_HZ}\n", encoding="utf-8")
    flags = [
        *("--mic", "headset_mic", "--speaker", "earpiece", "--camera", camera.pipeline, "--ecg", ecg.link),
        *("--arm", arm.port, "--calibration", arm.calibration, "--llm", server.url),
        *("--profile", profile, "--config", folder / "mien.toml", "--seed", seed),
    ]
    return Lab(Watched(cleanup, folder, flags), headset, camera, ecg, arm, server, random.Random(seed))


def open_pages(lab: Lab, ended: threading.Event, failures: list[str]) -> None:
    """All along, pages load, watch for a moment and leave. Every other one leaves without a goodbye."""
    for number, route in enumerate(itertools.cycle(("console", "avatar", "avatar"))):
        if ended.wait(BETWEEN_PAGES_S):
            return
        try:
            with httpx.Client(trust_env=False, verify=False, timeout=PATIENCE_S) as browser:
                browser.get(f"http://127.0.0.1:{lab.mien.port}/").raise_for_status()
            with lab.mien.connect(route) as page:
                for _ in range(5):
                    page.recv(PATIENCE_S)
                if number % 2:
                    page.socket.close()
            lab.counts["pages"] += 1
        except BROKEN as error:
            failures.append(f"a page of /{route}: {error!r}")


def in_rounds(names: list[str], dice: random.Random) -> Iterator[str]:
    while True:
        yield from dice.sample(names, len(names))


def play(lab: Lab, names: list[str], minutes: float, failures: list[str]) -> list[dict[str, float]]:
    """Returns what Mien held after each scene."""
    usages, began_s = [], time.monotonic()
    for name in in_rounds(names, random.Random(lab.dice.random())):
        if time.monotonic() - began_s > 60 * minutes or lab.mien.is_lost:
            break
        at_s, outcome = lab.mien.state["t"], "ok"
        try:
            if lab.mien.is_tripped:  # the verdict tells why; the later scenes need not fail of it
                lab.reset()
            SCENES[name](lab)
        except BROKEN as error:
            failures.append(outcome := f"{name}, at {at_s:.0f} s: {error or type(error).__name__}")
        if lab.mien.is_lost:
            break
        usages.append(lab.mien.usage())
        print(
            f"{at_s:6.0f} s  {name:20} {usages[-1]['memory_mb']:5} MB  {outcome}", file=sys.stderr, flush=True
        )
    return usages


def growth(usages: list[dict[str, float]], round_length: int) -> dict[str, float]:
    """From the most in the first round or third of the run, when all has been loaded, to the end's median."""
    settled = max(round_length, len(usages) // 3)
    if len(usages) < settled + LAST_SAMPLES:
        return {}
    return {
        name: statistics.median(one[name] for one in usages[-LAST_SAMPLES:])
        - max(one[name] for one in usages[:settled])
        for name in MOST_GROWTH
    }


def unexplained_trips(lab: Lab) -> Iterator[str]:
    for trip in (one for one in lab.mien.messages if one["type"] == "trip"):
        if "main process went quiet" in trip["detail"] and lab.mien.was_starved(trip["seen_s"]):
            lab.counts["heartbeat trips while starved of CPU"] += 1
        elif not any(cause == trip["cause"] and a <= trip["seen_s"] <= b for cause, a, b in lab.trips_due):
            yield f"an unexplained trip at {trip['t']:.0f} s: {trip['detail']}"


def faults_at_the_end(lab: Lab) -> Iterator[str]:
    watched = lab.mien
    was_tripped = watched.is_tripped
    if watched.is_lost:
        yield f"Mien ended or hung up by itself (status {watched.process.poll()})"
    yield from unexplained_trips(lab)
    lab.counts["sheddings"] = sum(
        one.get("part") == "machine" and not one["working"] for one in watched.messages
    )
    if lab.counts["overloads"] and not lab.counts["sheddings"]:
        yield "overload never made Mien shed anything"
    yield from watched.end()
    if not (was_tripped or lab.arm.is_parked()):
        yield "the arm was not parked at the end"
    if tracebacks := watched.log.read_text(encoding="utf-8", errors="replace").count("Traceback"):
        yield f"{tracebacks} tracebacks in the log"
    replay = mien("replay", watched.recording)
    if replay.returncode or "bit for bit" not in replay.stderr:
        yield f"the recording does not replay: {replay.stderr.strip()[-300:]}"


def soak(folder: Path, options: argparse.Namespace) -> dict[str, object]:
    failures: list[str] = []
    with ExitStack() as cleanup:
        lab = open_lab(cleanup, folder, options.profile, options.seed)
        ended = threading.Event()
        pages = threading.Thread(target=open_pages, args=(lab, ended, failures), daemon=True)
        pages.start()
        usages = play(lab, options.scenes, options.minutes, failures)
        ended.set()
        pages.join()
        minutes = lab.mien.state["t"] / 60
        failures += faults_at_the_end(lab)
        (folder / "console.jsonl").write_text("\n".join(map(json.dumps, lab.mien.messages)), encoding="utf-8")
    grown = growth(usages, len(options.scenes))
    failures += [f"{name} grew by {more}" for name, more in grown.items() if more > MOST_GROWTH[name]]
    return {
        "minutes": round(minutes, 1),
        "rounds": round(len(usages) / len(options.scenes), 1),
        **dict(sorted(lab.counts.items())),
        "peak": {name: max((one[name] for one in usages), default=0) for name in MOST_GROWTH},
        "growth": grown or "not judged: the run was too short",
        "failures": failures,
        "verdict": "failed" if failures else "passed",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--profile", choices=["small", "standard"], default="standard")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=list(SCENES), metavar="NAME")
    parser.add_argument("--keep", action="store_true", help="keep the log and the recording after a pass too")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that Mien and the devices are ended too
    folder = Path(tempfile.mkdtemp(prefix="mien-soak-"))
    print(f"The log and the recording go to {folder}", file=sys.stderr, flush=True)
    try:
        result = soak(folder, options)
    except Failure as failure:
        result = {"failures": [f"at the start: {failure}"], "verdict": "failed"}
    print(
        json.dumps(result) if options.json else "\n".join(f"{name:40} {one}" for name, one in result.items())
    )
    if result["failures"]:
        sys.exit(1)
    if not options.keep:
        shutil.rmtree(folder)


if __name__ == "__main__":
    main()
