"""Opens the files that FFmpeg reads, and tells when one is cut short."""

from pathlib import Path

import av
from av.container import InputContainer

from mien.signals import MienError

MISSING_END_S = 0.5
MAX_PICTURE_PIXELS = 65_000_000  # a small file can claim a size that takes gigabytes to decode
PIXEL_LIMIT = {"max_pixels": str(MAX_PICTURE_PIXELS)}


def open_container(file: Path) -> InputContainer:
    # A playlist could otherwise make FFmpeg fetch from the network.
    options = {"protocol_whitelist": "file", **PIXEL_LIMIT}
    container = av.open(str(file.absolute()), options=options, metadata_errors="ignore")
    for video in container.streams.video:
        if video.codec_context:
            video.codec_context.options = dict(PIXEL_LIMIT)
    return container


def check_length(file: Path, container: InputContainer) -> None:
    promised_s = (container.duration or 0) / av.time_base
    # An AVI's duration is guessed from the file's size, but its count of frames is not.
    if container.format.name == "avi" and (videos := container.streams.video):
        promised_s = videos[0].frames / float(videos[0].average_rate or 25)
    if promised_s > MISSING_END_S and (end_s := _true_end_s(container)) < promised_s - MISSING_END_S:
        raise MienError(f"{file}: cut short; it ends at {end_s:.1f} s of {promised_s:.1f} s")


def _true_end_s(container: InputContainer) -> float:
    """Where the last packet ends. The end is tried first, so that a long, whole video is not read through."""
    for from_us in ((container.start_time or 0) + (container.duration or 0), 0):
        container.seek(from_us)
        ends_s = (
            float(((packet.pts or packet.dts or 0) + (packet.duration or 0)) * packet.time_base)
            for packet in container.demux()
            if packet.size
        )
        if end_s := max(ends_s, default=0.0):
            return end_s
    return 0.0
