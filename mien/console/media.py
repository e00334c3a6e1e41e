"""A browser's microphone and camera as Mien's, and Mien's voice in a browser."""

import asyncio
import contextlib
import math
import struct
from collections.abc import AsyncIterator, Callable

import numpy as np
import soxr
from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode

from mien.console.audience import Audience
from mien.console.trust import MessageLimits, dismiss, within
from mien.signals import HEARING_RATE_HZ, AudioBlock, Frame, Lent, MienError, Samples, VoiceCut, Voicing

MICROPHONE_LIMITS = MessageLimits(size=32 * 1024, per_s=120)
CAMERA_LIMITS = MessageLimits(size=256 * 1024, per_s=30)
LISTENER_LIMITS = MessageLimits(size=1024, per_s=20)
RATES_HZ = range(8_000, 192_001)
MAX_PIXELS = 1920 * 1080
MAX_DRIFT_S = 0.3
CATCH_UP_S = 0.15  # how long late sound is held, to see whether a backlog follows it
MAX_HELD_S = 60.0
MAX_AHEAD_S = 10.0  # of the clock: more sound than this cannot be live
JPEG_SIZE_MARKERS = (0xC0, 0xC1, 0xC2)


class SoundStream:
    """Blocks of a 32-bit rate and 16-bit samples in; unbroken blocks on the run's clock out.

    From a sender that never pauses, late sound follows a loss or heads the backlog of a stall.
    Stamped with the present, a backlog would run on into the future.
    So late sound is held, and the blocks are empty, until it is clear which it is.
    """

    def __init__(self, *, never_pauses: bool = False) -> None:
        self._never_pauses = never_pauses
        self._resampler: soxr.ResampleStream | None = None
        self._rate_hz = 0
        self._next_s = -math.inf
        self._held: list[Samples] = []
        self._held_s = self._arrived_s = 0.0
        self._rush = (0.0, 0.0)  # when sound last began to come after a break, and how much was held then

    def feed(self, message: bytes, now_s: float) -> AudioBlock:
        rate_hz = int.from_bytes(message[:4], "little")
        if len(message) < 4 or len(message) % 2 or rate_hz not in RATES_HZ:
            raise MienError("send a 32-bit rate from 8000 to 192000, then 16-bit samples")
        if self._resampler is None or rate_hz != self._rate_hz:
            self._resampler, self._rate_hz = soxr.ResampleStream(rate_hz, HEARING_RATE_HZ, 1), rate_hz
        sent = np.frombuffer(message, "<i2", offset=4).astype(np.float32) / 32768
        if not self._held or now_s - self._arrived_s > MAX_DRIFT_S:
            self._rush = (now_s, self._held_s)
        self._arrived_s = now_s
        self._held.append(self._resampler.resample_chunk(sent))
        self._held_s += len(self._held[-1]) / HEARING_RATE_HZ
        if self._next_s < now_s - self._held_s - MAX_DRIFT_S:
            if self._may_catch_up(now_s):
                return AudioBlock(now_s, np.zeros(0, np.float32))
            self._next_s = now_s - self._held_s
        if self._next_s > now_s + MAX_AHEAD_S:
            raise MienError("the sound is arriving faster than real time")
        block, self._held = AudioBlock(self._next_s, np.concatenate(self._held)), []
        self._next_s, self._held_s = self._next_s + self._held_s, 0.0
        return block

    def _may_catch_up(self, now_s: float) -> bool:
        waited_s, gained_s = now_s - self._rush[0], self._held_s - self._rush[1]
        is_rushing = waited_s < CATCH_UP_S or gained_s > 2 * waited_s + MAX_DRIFT_S
        return self._never_pauses and is_rushing and math.isfinite(self._next_s) and self._held_s < MAX_HELD_S


def decode_jpeg(picture: bytes, at_s: float) -> Frame:
    import cv2

    if not 0 < _jpeg_pixels(picture) <= MAX_PIXELS:
        raise MienError("send JPEG pictures of at most 1920 by 1080")
    bgr = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR)
    if bgr is None:
        raise MienError("a JPEG picture is damaged")
    return Frame(at_s, bgr.astype(np.uint8, copy=False))


def _jpeg_pixels(picture: bytes) -> int:
    """From the header, because a small file can claim a size that takes gigabytes to decode."""
    place = 2 if picture.startswith(b"\xff\xd8") else len(picture)
    while place + 9 <= len(picture):
        lead, marker, length, _, height, width = struct.unpack_from(">BBHBHH", picture, place)
        if lead != 0xFF or not 0xC0 <= marker < 0xFF or 0xD0 <= marker <= 0xDA:
            break
        if marker in JPEG_SIZE_MARKERS:
            return int(height * width)
        place += 2 + length
    return 0


class Media:
    def __init__(
        self, now_s: Callable[[], float], submit: Callable[[object], None], report: Callable[[Lent], None]
    ) -> None:
        self._now_s, self._submit, self._report = now_s, submit, report
        self._senders: dict[str, ServerConnection] = {}
        self._listeners = Audience()

    def play(self, voicing: Voicing) -> None:
        if self._listeners:
            clip = voicing.clip
            header = struct.pack("<If", clip.rate_hz, voicing.start_s - self._now_s())
            self._listeners.tell(header + (np.clip(clip.samples, -1, 1) * 32767).astype("<i2").tobytes())

    def cut(self, _: VoiceCut) -> None:
        self._listeners.tell("cut")

    async def serve_voice(self, connection: ServerConnection) -> None:
        with self._listeners.joined_by(connection):
            async for _ in within(LISTENER_LIMITS, connection):
                pass

    async def serve_microphone(self, connection: ServerConnection) -> None:
        stream = SoundStream(never_pauses=True)
        async with self._sole_sender("mic", MICROPHONE_LIMITS, connection) as messages:
            async for message in messages:
                block = stream.feed(message, self._now_s())
                if len(block.samples):
                    self._submit(block)

    async def serve_camera(self, connection: ServerConnection) -> None:
        async with self._sole_sender("camera", CAMERA_LIMITS, connection) as messages:
            async for message in messages:
                self._submit(await asyncio.to_thread(decode_jpeg, message, self._now_s()))

    @contextlib.asynccontextmanager
    async def _sole_sender(
        self, sense: str, limits: MessageLimits, connection: ServerConnection
    ) -> AsyncIterator[AsyncIterator[bytes]]:
        """Two senders at once would be garbled together, so the newer takes over."""
        earlier, self._senders[sense] = self._senders.get(sense), connection
        self._report(Lent(sense, on=True))
        # Told why, or it would come back by itself.
        reason = "another page has taken its place"
        parting = earlier and asyncio.create_task(dismiss(earlier, CloseCode.POLICY_VIOLATION, reason))
        try:
            yield (
                data
                async for data in within(limits, connection)
                if isinstance(data, bytes) and self._senders.get(sense) is connection
            )
        except MienError as error:
            await dismiss(connection, CloseCode.UNSUPPORTED_DATA, str(error))
        finally:
            if self._senders.get(sense) is connection:
                del self._senders[sense]
                self._report(Lent(sense, on=False))
            if parting:
                await parting
