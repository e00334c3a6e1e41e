"""How soon `mien run` is ready, and what it costs at rest with every sense, the stop spotter and the arm on.

Rest is real time in a room's noise floor, with an ECG, and a webcam on someone who keeps still: a portrait
that sways by a pixel or two, under a sensor's noise. With `--face moving` it is a person who signs.
Processor time and memory are summed over all of Mien's processes. RSS counts a shared page once for each
process that maps it, and PSS once in all.
"""

import argparse
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import av
import cv2
import numpy as np
import psutil
import soundfile
from sensing_cost import DATA, MIEN, SHARED, processor_s, write_recordings

import mien

SETTLE_S = 10  # by then all that loads behind the start has loaded
CAMERA_HZ = 5  # of a live camera, too, only the frames that are looked at are decoded
SENSOR_NOISE, SWAY_PX = 4.0, 1.5  # the noise's deviation is out of 255
ROOM_DBFS = -55


def webcam_view(portrait: np.ndarray, at_s: float, noise: np.random.Generator) -> np.ndarray:
    """A face of about 170 pixels in a frame of 640 by 480."""
    scale = 480 / len(portrait)
    sway = SWAY_PX * np.sin(2 * np.pi * at_s / np.array([7.0, 4.0]))
    placement = np.array([[scale, 0, 80 + sway[0]], [0, scale, sway[1]]])
    view = cv2.warpAffine(portrait, placement, (640, 480), borderMode=cv2.BORDER_REPLICATE)
    return np.clip(view + noise.normal(0, SENSOR_NOISE, (480, 640, 1)), 0, 255).astype(np.uint8)


def write_still_face(path: Path, seconds: int) -> None:
    portrait = cv2.imread(str(min((DATA / "face/portraits/neutral").glob("*.jpg"))))
    noise = np.random.default_rng(0)
    with av.open(str(path), "w") as video:
        stream = video.add_stream("mjpeg", CAMERA_HZ, {"qmin": "3", "qmax": "3"})
        stream.width, stream.height, stream.pix_fmt = 640, 480, "yuvj420p"
        for index in range(seconds * CAMERA_HZ):
            view = webcam_view(portrait, index / CAMERA_HZ, noise)
            video.mux(stream.encode(av.VideoFrame.from_ndarray(view, "bgr24")))
        video.mux(stream.encode())


def write_room(path: Path, seconds: int) -> None:
    """Pink noise and the mains' hum."""
    count = seconds * 16_000
    spectrum = np.fft.rfft(np.random.default_rng(0).normal(size=count))
    room = np.fft.irfft(spectrum / np.sqrt(np.maximum(np.fft.rfftfreq(count, 1 / 16_000), 40)))
    room = room / room.std() + 0.5 * np.sin(2 * np.pi * 100 * np.arange(count) / 16_000)
    soundfile.write(path, room / room.std() * 10 ** (ROOM_DBFS / 20), 16_000)


def times_s(process: psutil.Popen) -> Iterator[float]:
    return (json.loads(line)["t"] for line in process.stdout)


def run_once(command: list[str], rest_s: float) -> dict[str, float]:
    began_s = time.perf_counter()
    with psutil.Popen(command, stdout=subprocess.PIPE) as process:
        lines = times_s(process)
        if next(lines, None) is None:
            sys.exit("mien run ended before it was ready")
        figures = {"ready_s": time.perf_counter() - began_s, "ready_processor_s": processor_s(process)}
        if rest_s:
            figures |= at_rest(process, lines, rest_s)
        process.terminate()
        process.communicate()
    return figures


def at_rest(process: psutil.Popen, lines: Iterator[float], rest_s: float) -> dict[str, float]:
    next(at_s for at_s in lines if at_s >= SETTLE_S)
    used_s, began_s = processor_s(process), time.perf_counter()
    next(at_s for at_s in lines if at_s >= SETTLE_S + rest_s)
    share = (processor_s(process) - used_s) / (time.perf_counter() - began_s)
    memories = [member.memory_full_info() for member in (process, *process.children(recursive=True))]
    return {
        "rest_share_of_a_core": share,
        "rest_rss_mb": sum(memory.rss for memory in memories) / 1e6,
        "rest_pss_mb": sum(memory.pss for memory in memories) / 1e6,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="standard", choices=["small", "standard", "large"])
    parser.add_argument("--face", default="still", choices=["still", "moving"])
    parser.add_argument("--starts", type=int, default=5, help="the median is given")
    parser.add_argument("--rest-s", type=int, default=30)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    os.environ.setdefault("MIEN_MODELS", str(SHARED / "models"))
    compileall.compile_dir(Path(mien.__file__).parent, quiet=1)  # as pip does, and Python unless told not to
    with tempfile.TemporaryDirectory() as name:
        folder, seconds = Path(name), SETTLE_S + arguments.rest_s + 5
        inputs = write_recordings(folder, seconds, speech=False)
        write_room(folder / "room.wav", seconds)
        if arguments.face == "still":
            write_still_face(folder / "face.mkv", seconds)
        settings = folder / "mien.toml"  # on a busy machine, shedding frames would flatter the figure
        settings.write_text("[upkeep]\nshed_load = false\n", encoding="utf-8")
        body = [
            "--arm",
            "sim",
            "--speaker",
            "none",
            "--port",
            "0",
            "--state",
            name,
            "--config",
            str(settings),
        ]
        command = [*MIEN, "run", "--json", *inputs, *body, "--profile", arguments.profile]
        figures = run_once(command, arguments.rest_s)  # first, since it also fills the caches
        starts = [run_once(command, 0) for _ in range(arguments.starts)]
    if starts:
        figures |= {key: statistics.median(start[key] for start in starts) for key in starts[0]}
    print(json.dumps(figures) if arguments.json else "\n".join(f"{k:24} {v:.4g}" for k, v in figures.items()))


if __name__ == "__main__":
    main()
