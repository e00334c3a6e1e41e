"""Saved pictures and videos."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, inf
from pathlib import Path

import av
import cv2
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray
from PIL import Image

from mien.sensors.containers import MAX_PICTURE_PIXELS, check_length, open_container
from mien.signals import Frame, MienError, Source

STILL_SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".tif", ".tiff", ".webp", ".pgm", ".ppm"}
TEXT_FORMATS = {"tty", "bin", "xbin", "adf", "idf"}  # FFmpeg would draw these files' characters as a video
MAX_STILL_BYTES = 200 * 1024 * 1024
LONGEST_SIDE_PX = 1280
# How these formats begin and end. Their decoders would pass over a lost end, or complain aloud.
ENDINGS = {b"\x89PNG": b"IEND", b"GIF8": b"\x00;"}
TAIL_BYTES = 256
_MEGAPIXELS = f"{MAX_PICTURE_PIXELS // 10**6} megapixels"


def open_picture_file(file: Path, still_s: float = 0.0, rate_hz: float | None = None) -> Source[Frame]:
    """Without `rate_hz`, a video gives every frame, and a still picture one."""
    try:
        with file.open("rb") as stream:
            if not (head := stream.read(4)):
                raise MienError(f"{file}: the file is empty")
            stream.seek(max(file.stat().st_size - TAIL_BYTES, 0))
            tail = stream.read()
    except OSError as error:
        raise MienError(f"{file}: {error.strerror}") from None
    if any(head.startswith(start) and end not in tail for start, end in ENDINGS.items()):
        raise MienError(f"{file}: cut short; the end of the picture is missing")
    pixels = _claimed_pixels(file)
    if pixels and pixels > MAX_PICTURE_PIXELS:
        raise MienError(f"{file}: larger than the limit of {_MEGAPIXELS} for a picture; scale it down")
    if file.suffix.lower() not in STILL_SUFFIXES:
        return VideoFile(file, rate_hz)
    if not pixels:
        raise MienError(f"{file}: not a picture, or one that is cut short")
    return Still(_read_still(file), ceil(still_s * (rate_hz or 0)) or 1, rate_hz or 1)


def _claimed_pixels(file: Path) -> float | None:
    """From the header alone. None for a video, and for what is no picture."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with Image.open(file) as picture:
                return picture.width * picture.height
    except Image.DecompressionBombError:
        return inf
    except Exception:  # Pillow's readers raise many kinds
        return None


def _read_still(file: Path) -> NDArray[np.uint8]:
    if file.stat().st_size > MAX_STILL_BYTES:
        raise MienError(f"{file}: larger than the limit of {MAX_STILL_BYTES >> 20} MB for a picture")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    try:
        bgr = cv2.imdecode(np.fromfile(file, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        bgr = None
    if bgr is None:
        raise MienError(f"{file}: not a picture, or one that is cut short")
    size = _fitted(bgr.shape[1], bgr.shape[0])
    return np.asarray(cv2.resize(bgr, size, interpolation=cv2.INTER_AREA), np.uint8)


def _fitted(width: int, height: int) -> tuple[int, int]:
    scale = min(LONGEST_SIDE_PX / max(width, height), 1)
    return max(round(width * scale), 1), max(round(height * scale), 1)


@dataclass(frozen=True, slots=True)
class Still:
    bgr: NDArray[np.uint8]
    frames: int
    rate_hz: float
    live: bool = False

    def read(self) -> Iterator[Frame]:
        return (Frame(index / self.rate_hz, self.bgr) for index in range(self.frames))

    def close(self) -> None:
        """Holds nothing open."""


class VideoFile:
    live = False

    def __init__(self, file: Path, rate_hz: float | None) -> None:
        self._file, self._rate_hz = file, rate_hz
        self._closed = False
        try:
            with open_container(self._file) as container:
                self._check(container)
        except av.FFmpegError:
            cause = f"not a picture or a video, or one that is cut short or over {_MEGAPIXELS}"
            raise MienError(f"{file}: {cause}") from None

    def read(self) -> Iterator[Frame]:
        at_s, served_slot = 0.0, None
        try:
            with open_container(self._file) as container:
                stream = container.streams.video[0]
                stream.thread_count = 1
                start_s = (container.start_time or 0) / av.time_base
                for index, picture in enumerate(container.decode(stream)):
                    if self._closed:
                        return
                    timed = picture.pts is not None
                    at_s = max(
                        at_s, picture.time - start_s if timed else index / float(stream.guessed_rate or 25)
                    )
                    slot = int(at_s * self._rate_hz + 1e-6) if self._rate_hz else index
                    if slot != served_slot:
                        served_slot = slot
                        yield Frame(at_s, _upright(picture))
        except av.FFmpegError as error:
            raise MienError(
                f"{self._file}, at {at_s:.1f} s: the video is damaged ({error.strerror})"
            ) from None

    def close(self) -> None:
        self._closed = True

    def _check(self, container: InputContainer) -> None:
        videos = container.streams.video
        if not videos or container.format.name in TEXT_FORMATS or _is_cover_art(videos[0]):
            raise MienError(f"{self._file}: not a picture or a video")
        if next(container.decode(videos[0]), None) is None:
            raise MienError(f"{self._file}: the video holds no frames")
        check_length(self._file, container)


def _is_cover_art(stream: av.VideoStream) -> bool:
    return bool(stream.disposition & av.stream.Disposition.attached_pic)


def _upright(picture: av.VideoFrame) -> NDArray[np.uint8]:
    """Phones store a video on its side, with a note of the angle."""
    width, height = _fitted(picture.width, picture.height)
    bgr = picture.to_ndarray(format="bgr24", width=width, height=height)
    return np.ascontiguousarray(np.rot90(bgr, round(picture.rotation / 90)), np.uint8)
