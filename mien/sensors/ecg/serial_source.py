"""A live ECG board on a serial port."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

import numpy as np
import serial

from mien.config.sections.ecg import MAX_ECG_RATE_HZ, MIN_ECG_RATE_HZ, EcgSettings
from mien.sensors.ecg.boards import Board, Chunk, Prober
from mien.sensors.ecg.spikes import SpikeFilter
from mien.sensors.ecg.timing import OUT_OF_STEP_S, ArrivalClock, EvenSpacing
from mien.signals import EcgBlock, MienError, PartStatus

log = logging.getLogger(__name__)

ISOLATION_WARNING = (
    "ECG safety: electrodes tie a person to this computer, and a mains fault can kill. Use an isolated link, "
    "such as a battery-powered board over radio, or run the whole rig on batteries, with no charger, monitor "
    "or arm on the mains. Mien is not a medical device."
)
POLL_S = 0.025
SILENT_S = 3.0
RECONNECT_S = 0.5
READ_BYTES = 65_536


class SampleStream:
    """A board's bytes in, with when they arrived; evenly spaced blocks on that clock out."""

    def __init__(self, board: Board) -> None:
        self._decoder = board.decoder
        self._clock = ArrivalClock(1 / board.rate_hz if board.rate_hz else None)
        self._spikes = SpikeFilter()
        self._spacing = EvenSpacing(board.decoder.step)
        self._held: list[tuple[float, float]] = []  # until the rate is known
        self._end_s = self._resume_s = -np.inf

    def feed(self, arrived_s: float, received: bytes) -> EcgBlock | None:
        if not (decoded := self._decoder.feed(received)):
            return None
        self._clock.note(decoded[-1][0], arrived_s)
        self._held += decoded
        if self._clock.tick_s is None:
            return None
        step = self._decoder.step
        cleaned = self._spikes.feed(np.array(self._held), self._clock.tick_s)
        self._held = []
        if not len(cleaned):
            return None
        first_tick, samples = self._spacing.feed(cleaned[:, 0], cleaned[:, 1], self._clock.tick_s)
        at_s, tick_s = self._clock.place(first_tick, step * len(samples))
        if at_s < self._end_s - OUT_OF_STEP_S / 2:
            # The clock was set back, after a backlog. A gap follows, so that no interval spans the seam.
            self._resume_s = self._end_s + OUT_OF_STEP_S
        if at_s < self._resume_s or not len(samples):
            return None
        self._end_s = at_s + step * tick_s * len(samples)
        return EcgBlock(at_s, 1 / (step * tick_s), samples)


class SerialEcg:
    live = True

    def __init__(self, settings: EcgSettings, now_s: Callable[[], float]) -> None:
        self._settings, self._now_s = settings, now_s
        self._closed = threading.Event()
        self._port_lock = threading.Lock()
        self._stop_command = b""
        self._port = serial.Serial(timeout=POLL_S, write_timeout=1, exclusive=True)
        self._port.port = settings.device
        try:
            self._port.open()
        except (OSError, ValueError) as error:
            cause = os.strerror(number) if (number := getattr(error, "errno", None)) else str(error)
            raise MienError(f"{settings.device}: cannot be opened as an ECG board's port: {cause}") from None
        log.warning(ISOLATION_WARNING)

    def read(self) -> Iterator[EcgBlock | PartStatus]:
        working = True
        while not self._closed.is_set():
            try:
                for block in self._blocks():
                    if not working:
                        working = True
                        yield PartStatus(self._now_s(), "ecg", True, f"{self._settings.device} sends an ECG")
                    yield block
                fault = f"{self._settings.device}: no ECG board is heard; check ecg.board and ecg.baud"
            except MienError as error:
                fault = str(error)
            except Exception as error:  # pyserial lets termios's and Windows's own errors through
                log.debug("The ECG port failed", exc_info=error)
                fault = f"{self._settings.device} is gone; trying again"
            if working and not self._closed.is_set():
                working = False
                yield PartStatus(self._now_s(), "ecg", False, fault)
            self._release()
            self._closed.wait(RECONNECT_S)

    def close(self) -> None:
        self._closed.set()
        self._release()

    def _blocks(self) -> Iterator[EcgBlock]:
        """From one connection, until the board falls silent."""
        with self._port_lock:
            if self._closed.is_set():
                return
            if not self._port.is_open:
                self._port.open()
            self._port.reset_input_buffer()  # what queued up while the models loaded has no usable time
        if (board := Prober(self._port, self._settings, self._receive).find_board()) is None:
            return
        self._stop_command = board.stop
        stream, announced = SampleStream(board), False
        last_block_s = self._now_s()
        for arrived_s, received in chain(board.heard, iter(self._receive, None)):
            if (block := stream.feed(arrived_s, received)) is None:
                if arrived_s - last_block_s > SILENT_S:
                    return
                continue
            if not 0.95 * MIN_ECG_RATE_HZ < block.rate_hz < MAX_ECG_RATE_HZ:
                limits = f"{MIN_ECG_RATE_HZ} to {MAX_ECG_RATE_HZ}"
                raise MienError(
                    f"{self._settings.device}: {block.rate_hz:.0f} samples a second; an ECG needs {limits}"
                )
            if not announced:
                announced = True
                log.info("%s: %s, at %.0f Hz", self._settings.device, board.name, block.rate_hz)
            last_block_s = arrived_s
            yield block

    def _receive(self) -> Chunk:
        if self._closed.is_set():
            raise serial.PortNotOpenError
        with self._port_lock:
            received = self._port.read(READ_BYTES)
        return self._now_s(), received

    def _release(self) -> None:
        with self._port_lock:
            with suppress(OSError):
                if self._stop_command:
                    self._port.write(self._stop_command)
            self._stop_command = b""
            self._port.close()
