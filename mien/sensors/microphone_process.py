"""Reads a sound device in a process of its own, and writes its samples to standard output.

PortAudio lists devices only once in a process, and may hang or abort when one is unplugged. A fresh
process finds a replugged device without disturbing the speaker, and takes nothing down with it.

Once the device is open, the first line is a tab and the sound server's name for its card, if there is one.
Otherwise it says why it is not open. Its sound is thrown away until a byte comes on standard input. Then
mono float32 samples at the hearing rate follow, until the device goes quiet or the reader goes away.
"""

import itertools
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from mien.config.audio_devices import choose_device
from mien.config.sound_server import CardWatch
from mien.language.inert import inert
from mien.sensors.audio_blocks import BLOCK_S, BlockCutter
from mien.signals import HEARING_RATE_HZ, MienError, Samples

LOST_AFTER_S = 2.0
FIRST_SOUND_WITHIN_S = 5.0  # a suspended or wireless device is slow to wake
BACKLOG_S = 30.0


def relay(wanted: str) -> None:
    captured: queue.Queue[Samples] = queue.Queue(round(BACKLOG_S / BLOCK_S))
    asked = threading.Event()

    def keep(frames: Samples, *_: object) -> None:
        if asked.is_set():
            with suppress(queue.Full):
                captured.put_nowait(frames.copy())

    try:
        stream = _start_stream(wanted, keep)
    except MienError as error:
        _write(f"{error}\n".encode())
        return
    watch = CardWatch("input")
    _write(f"\t{inert(watch.card)}\n".encode())
    cutter = BlockCutter(stream.samplerate, start_s=0.0)
    if not sys.stdin.buffer.read(1):
        return
    asked.set()
    frames = captured.get(timeout=FIRST_SOUND_WITHIN_S)
    while not watch.unplugged:
        for block in cutter.feed(frames):
            _write(block.samples.tobytes())
        frames = captured.get(timeout=LOST_AFTER_S)


def _start_stream(wanted: str, callback: Callable[..., None]) -> Any:
    try:
        import sounddevice
    except OSError as error:
        remedy = "install it (on Debian or Ubuntu, libportaudio2), or name a sound file or none"
        raise MienError(f"microphone {wanted}: {error}; {remedy}") from None

    index = choose_device(wanted, sounddevice.query_devices(), "input")

    def accepts(rate_hz: float, channels: int) -> bool:
        with suppress(sounddevice.PortAudioError):
            sounddevice.check_input_settings(index, channels, "float32", samplerate=rate_hz)
            return True
        return False

    try:
        rate_hz, channels = supported_format(sounddevice.query_devices(index, "input"), accepts)
        stream = sounddevice.InputStream(
            rate_hz, round(rate_hz * BLOCK_S), index, channels, "float32", 2 * BLOCK_S, callback=callback
        )
        stream.start()
    except sounddevice.PortAudioError as error:
        raise MienError(f"microphone {wanted}: it cannot be opened ({error.args[0]})") from None
    return stream


def supported_format(device: Mapping[str, Any], accepts: Callable[[float, int], bool]) -> tuple[float, int]:
    """The rate and channel count that need the least conversion."""
    own = (device["default_samplerate"], device["max_input_channels"])
    formats = itertools.product((HEARING_RATE_HZ, own[0]), (1, 2, own[1]))
    return next((form for form in formats if accepts(*form)), own)


def _write(content: bytes) -> None:
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this process
    with suppress(queue.Empty, OSError):
        relay(sys.argv[1])
    os._exit(0)  # closing the stream of an unplugged device can block for ever
