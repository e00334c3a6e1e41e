import shutil
import struct
import time
import wave
import zlib
from itertools import islice

import av
import cv2
import numpy as np
import pytest

from mien.config.sections.camera import CameraSettings
from mien.sensors.camera import open_camera
from mien.signals import Frame, MienError, PartStatus
from tests.doubles.videos import write_video

STATIC = list(np.random.default_rng(0).integers(256, size=(60, 48, 64, 3), dtype=np.uint8))
needs_gstreamer = pytest.mark.skipif(not shutil.which("gst-launch-1.0"), reason="needs gst-launch-1.0")


def opened(device, **settings):
    return open_camera(CameraSettings(device=str(device), **settings), time.monotonic)


@pytest.mark.parametrize("name", ["synthetic.mkv", "synthetic.mp4", "synthetic.avi", "wow! 笑.mov"])
def test_a_video_gives_frames_at_the_set_rate_from_zero(tmp_path, name):
    camera = opened(write_video(tmp_path / name, STATIC, 30))

    assert not camera.live
    assert [frame.at_s for frame in camera.read()] == pytest.approx(np.arange(10) / 5, abs=0.002)


def test_a_still_picture_stays_in_view(tmp_path):
    cv2.imwrite(str(tmp_path / "synthetic.png"), STATIC[0])

    frames = list(opened(tmp_path / "synthetic.png").read())

    assert frames[-1].at_s == pytest.approx(9.8)
    assert all(np.array_equal(frame.bgr, STATIC[0]) for frame in frames)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".mkv", ".mp4", ".avi", ".gif"])
@pytest.mark.parametrize("kept", [0, 0.005, 0.5])
def test_a_file_that_is_empty_or_cut_short_is_refused_quietly(tmp_path, capfd, suffix, kept):
    file = tmp_path / f"synthetic{suffix}"
    if suffix in (".jpg", ".png", ".gif"):
        cv2.imwrite(str(file), np.vstack(STATIC[:8]))
    else:
        write_video(file, STATIC, 30)
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * kept)])

    with pytest.raises(MienError, match=f"synthetic{suffix}: .*{'cut short' if kept else 'empty'}"):
        opened(file)
    assert capfd.readouterr().err == ""


def black_png(side_px):
    def chunk(kind, content):
        return (
            struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side_px, side_px, 1, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes(side_px * (1 + side_px // 8)), 1))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("name", "side_px"), [("synthetic.png", 30_000), ("synthetic.jpg", 10_000), ("synthetic.gif", 8_200)]
)
def test_a_small_file_of_a_huge_picture_is_refused_whatever_its_name(tmp_path, name, side_px):
    (tmp_path / name).write_bytes(black_png(side_px))

    with pytest.raises(MienError, match=f"{name}: larger than the limit of 65 megapixels"):
        opened(tmp_path / name)


def test_a_video_of_huge_pictures_is_refused(tmp_path):
    with av.open(tmp_path / "synthetic.mov", "w") as container:
        stream = container.add_stream("png", width=64, height=48, pix_fmt="rgb24")  # which is a lie
        packet = av.Packet(black_png(8_200))
        packet.stream, packet.pts, packet.dts = stream, 0, 0
        container.mux(packet)

    with pytest.raises(MienError, match="65 megapixels"):
        opened(tmp_path / "synthetic.mov")


def test_what_is_no_picture_is_refused_by_name(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a picture.\n" * 200)
    with wave.open(str(tmp_path / "sound.wav"), "wb") as sound:
        sound.setparams((1, 2, 16_000, 0, "NONE", ""))
        sound.writeframes(bytes(3200))

    for name in ("notes.txt", "sound.wav", "missing.mp4", "."):
        with pytest.raises(MienError, match=tmp_path.name):
            opened(tmp_path / name)


@pytest.mark.parametrize("device", ["93", "/dev/video93"])
def test_a_missing_camera_is_refused_by_name(capfd, device):
    with pytest.raises(MienError, match=f"camera {device}: cannot be opened"):
        opened(device)
    assert capfd.readouterr().err == ""


@needs_gstreamer
def test_a_slow_reader_of_a_pipeline_gets_the_newest_frame():
    camera = opened("videotestsrc is-live=true pattern=red ! video/x-raw, width=(int)320 ! appsink drop=1")
    frames = (item for item in camera.read() if isinstance(item, Frame))
    try:
        next(frames)
        time.sleep(0.5)
        asked_s = time.monotonic()
        frame = next(frames)
    finally:
        camera.close()

    assert frame.at_s >= asked_s
    assert frame.bgr[240, 320] == pytest.approx([0, 0, 255], abs=5)
    assert list(frames) == []


@needs_gstreamer
def test_a_camera_that_goes_away_is_missed_and_found_again():
    camera = opened("videotestsrc is-live=true num-buffers=10 ! video/x-raw,width=160,height=120")
    try:
        statuses = list(islice((item for item in camera.read() if isinstance(item, PartStatus)), 2))
    finally:
        camera.close()

    assert [status.working for status in statuses] == [False, True]


@needs_gstreamer
def test_a_pipeline_that_cannot_run_is_refused_with_gstreamers_reason():
    with pytest.raises(MienError, match=r"camera nosuchsrc ! appsink: .*no element"):
        opened("nosuchsrc ! appsink")
