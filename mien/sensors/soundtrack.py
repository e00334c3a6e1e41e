"""The sound in a video, or in a phone's voice memo."""

from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np

from mien.sensors.audio_blocks import BlockCutter
from mien.sensors.containers import check_length, open_container
from mien.signals import HEARING_RATE_HZ, AudioBlock, MienError


def has_soundtrack(video: Path) -> bool:
    with open_container(video) as container:
        return bool(container.streams.audio)


class Soundtrack:
    """On the clock of the video's frames, so sound that starts late stays late."""

    live = False

    def __init__(self, file: Path) -> None:
        self._file = file
        self._closed = False
        try:
            with open_container(file) as container:
                if not container.streams.audio:
                    raise MienError(f"{file}: the file holds no sound")
                check_length(file, container)
        except OSError as error:
            raise MienError(f"{file}: {error.strerror}") from None
        except av.FFmpegError:
            raise MienError(f"{file}: not a sound file or a video, or one that is cut short") from None

    def read(self) -> Iterator[AudioBlock]:
        resampler = av.AudioResampler("flt", "mono", HEARING_RATE_HZ)
        cutter = None
        try:
            with open_container(self._file) as container:
                for frame in container.decode(audio=0):
                    if self._closed:
                        return
                    if cutter is None:
                        start_s = (frame.time or 0) - (container.start_time or 0) / av.time_base
                        cutter = BlockCutter(HEARING_RATE_HZ, max(start_s, 0.0))
                    for resampled in resampler.resample(frame):
                        yield from cutter.feed(np.asarray(resampled.to_ndarray().T, np.float32))
        except (av.FFmpegError, ValueError):
            raise MienError(f"{self._file}: its sound is damaged; leave it out with --mic none") from None
        if cutter:
            yield from cutter.finish()

    def close(self) -> None:
        self._closed = True
