"""The process that feeds a sound device. See device.py, which starts it."""

import json
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from statistics import median
from typing import Any

from mien.actuators.voice.clips import at_rate
from mien.actuators.voice.timeline import Timeline
from mien.config.audio_devices import choose_device
from mien.config.sound_server import CardWatch
from mien.signals import MienError, Samples, SpeechClip

BLOCK_S = 0.01
BUFFER_S = 0.04
SETTLING_BLOCKS = 15
TOLERATED_DRIFT_S = 0.02
STALLED_S = 2.0
REPORT_EVERY_S = 0.1


class Feeder:
    """Counts samples from block to block, and is set by the clock only in silence, where no jump is heard."""

    def __init__(self, rate_hz: int) -> None:
        self.timeline = Timeline(rate_hz)
        self.fed_at_s = time.monotonic()
        self._place = 0
        self._is_speaking = False
        self._drifts_s: deque[float] = deque(maxlen=SETTLING_BLOCKS)
        self._leads_s: deque[float] = deque(maxlen=4 * SETTLING_BLOCKS)

    @property
    def lead_s(self) -> float | None:
        """How far ahead of the clock the device has been given its sound; None until that has settled."""
        leads_s = sorted(self._leads_s)
        return max(0.0, leads_s[len(leads_s) * 3 // 4]) if len(leads_s) >= SETTLING_BLOCKS else None

    def fill(self, block: Samples, count: int, times: Any, _status: object) -> None:
        self.fed_at_s = time.monotonic()
        rate_hz = self.timeline.rate_hz
        delay_s = times.outputBufferDacTime - times.currentTime
        if not 0 < delay_s < 1:  # some drivers give no times
            delay_s = BUFFER_S
        self._leads_s.append(delay_s + count / rate_hz)
        self._drifts_s.append(self.fed_at_s + delay_s - self._place / rate_hz)

        next_start = self.timeline.first_place()
        if next_start is None:
            self._correct_drift()
        elif not self._is_speaking:
            self._place = min(self._place, next_start)  # a clip that came late still starts at its start
        block[:, :2] = self.timeline.read(self._place, count)[:, None]
        block[:, 2:] = 0
        self._place += count
        self.timeline.forget_before(self._place)
        next_start = self.timeline.first_place()
        self._is_speaking = next_start is not None and next_start < self._place

    def _correct_drift(self) -> None:
        drift_s = median(self._drifts_s)
        if abs(drift_s) > TOLERATED_DRIFT_S:
            self._place += self.timeline.place_of(drift_s)
            self._drifts_s.clear()

    def obey(self, at_s: float, clip: SpeechClip | None) -> None:
        if clip is None:
            self.timeline.cut(self._place / self.timeline.rate_hz + BLOCK_S)
        else:
            self.timeline.add(at_s, at_rate(clip, self.timeline.rate_hz))


def play(wanted: str) -> None:
    try:
        import sounddevice
    except OSError:
        raise MienError(
            f"speaker {wanted}: PortAudio is not installed; install it (on Debian and Ubuntu: "
            "sudo apt install libportaudio2), or name a .wav file, or none"
        ) from None
    index = choose_device(wanted, sounddevice.query_devices(), "output")
    device = sounddevice.query_devices(index, "output")
    rate_hz = round(device["default_samplerate"])
    feeder = Feeder(rate_hz)
    options = {"device": index, "samplerate": rate_hz, "latency": BUFFER_S, "callback": feeder.fill}
    channels = device["max_output_channels"]
    try:
        stream = sounddevice.OutputStream(channels=min(2, channels), **options)
    except sounddevice.PortAudioError:
        stream = sounddevice.OutputStream(channels=channels, **options)  # some open only with all of them
    stream.start()
    watch = None

    orders = threading.Thread(target=_follow_orders, args=(feeder,), daemon=True)
    orders.start()
    while orders.is_alive():
        if not stream.active or time.monotonic() - feeder.fed_at_s > STALLED_S:
            raise MienError(f"speaker {wanted}: the device was unplugged, or stopped taking sound")
        if watch and watch.unplugged:
            raise MienError(f"speaker {wanted}: {watch.card} was unplugged")
        if feeder.lead_s is not None:
            watch = watch or CardWatch("output")  # by now the server knows the stream
            _report(lead_s=feeder.lead_s, card=watch.card)
        orders.join(REPORT_EVERY_S)
    feeder.obey(0.0, None)
    time.sleep((feeder.lead_s or BUFFER_S) + 2 * BLOCK_S)


def _follow_orders(feeder: Feeder) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            feeder.obey(*pickle.load(sys.stdin.buffer))


def _report(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    wanted = sys.argv[1]
    try:
        play(wanted)
    except MienError as error:
        _report(fault=str(error))
    except Exception as error:
        _report(fault=f"speaker {wanted}: {error}")
    finally:
        os._exit(0)  # PortAudio's own clean-up can hang on a device that has gone


if __name__ == "__main__":
    main()
