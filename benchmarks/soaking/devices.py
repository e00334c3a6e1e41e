"""A headset, a camera, an ECG board and an arm, which Mien opens as real ones. Each can be unplugged."""

import itertools
import multiprocessing
import os
import socket
import subprocess
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from mien.actuators.arm.priority import ask_for_priority
from mien.actuators.arm.so101 import MODEL, SKELETON
from mien.config.folders import cache_folder
from mien.sensors.camera_files import open_picture_file
from mien.signals import HEARING_RATE_HZ
from tests.actuators.arm.servo_bus import ServoBus
from tests.actuators.voice.test_device import Sound

CAMERA_RATE_HZ, WIDTH, HEIGHT = 3, 640, 480
KEPT_GOALS = 500


class Headset:
    """A private PulseAudio server. It changes this process's environment, which Mien inherits."""

    def __init__(self, home: Path) -> None:
        home.mkdir()
        os.environ.setdefault("XDG_CACHE_HOME", str(cache_folder().parent))
        os.environ.update(dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(home)))
        os.environ["PULSE_SERVER"] = f"unix:{home}/s"
        self._sound = Sound(home)
        self.plug_in()

    def plug_in(self) -> None:
        self._sound.plug_in(room=1, earpiece=1)
        with (self._sound.home / ".asoundrc").open("a") as cards:
            cards.write("pcm.headset_mic { type pulse device room.monitor hint.show on }\n")

    def unplug(self) -> None:
        self._sound.unplug()

    def hear(self, samples: np.ndarray) -> None:
        options = [
            "--device=room",
            "--raw",
            "--format=float32le",
            f"--rate={HEARING_RATE_HZ}",
            "--channels=1",
        ]
        subprocess.run(["paplay", *options], input=samples.astype("<f4").tobytes(), check=True, timeout=120)


class Camera:
    """Serves a video's frames on loopback, to the GStreamer pipeline that Mien is given."""

    def __init__(self, video: Path) -> None:
        frames = open_picture_file(video, rate_hz=CAMERA_RATE_HZ).read()
        self._frames = [cv2.resize(frame.bgr, (WIDTH, HEIGHT)).tobytes() for frame in frames]
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._plugged = True
        self.pipeline = (
            f"tcpclientsrc host=127.0.0.1 port={self._listener.getsockname()[1]} blocksize=262144 ! "
            f"rawvideoparse format=bgr width={WIDTH} height={HEIGHT} framerate={CAMERA_RATE_HZ}/1"
        )
        threading.Thread(target=self._serve, daemon=True).start()

    def plug_in(self) -> None:
        self._plugged = True

    def unplug(self) -> None:
        self._plugged = False

    def _serve(self) -> None:
        frames = itertools.cycle(self._frames)
        while True:
            with self._listener.accept()[0] as link, suppress(OSError):
                while self._plugged:
                    link.sendall(next(frames))
                    time.sleep(1 / CAMERA_RATE_HZ)


class Arm:
    """The test servo bus, in a process of high priority: real servos are never kept waiting."""

    def __init__(self, folder: Path) -> None:
        self._process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        self.port, self.calibration = self._process.submit(_open_bus, folder).result()

    def plug_in(self) -> None:
        self._process.submit(_plug_in).result()

    def unplug(self) -> None:
        self._process.submit(_unplug).result()

    def still_for_s(self) -> float:
        """Since a goal on the wire last differed from the one before it."""
        return self._process.submit(_still_for_s).result()

    def is_parked(self) -> bool:
        return self._process.submit(_is_parked).result()

    def close(self) -> None:
        self._process.shutdown()


_bus: ServoBus  # only in the arm's process


def _open_bus(folder: Path) -> tuple[Path, Path]:
    global _bus
    ask_for_priority()
    _bus = ServoBus(folder)
    return _bus.port, _bus.calibration


def _plug_in() -> None:
    for servo in _bus.servos:
        servo.power_cycle()
    _bus.plug_in()


def _unplug() -> None:
    _bus.unplug()


def _still_for_s() -> float:
    with _bus.lock:
        for entries in (_bus.log.writes, _bus.log.goals, _bus.log.angles_deg, _bus.log.polls_s):
            del entries[:-KEPT_GOALS]
        return time.monotonic() - _bus.log.last_moving_goal_s()


def _is_parked() -> bool:
    is_folded = np.abs(_bus.angles_deg - SKELETON.pose(MODEL.parked)).max() < 2
    return bool(is_folded) and not any(servo.torque_on for servo in _bus.servos)
