"""The speaker on a private PulseAudio server, whose null sinks stand for sound cards."""

import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from mien.actuators.voice.player import Feeder
from mien.actuators.voice.speaker import open_speaker
from mien.signals import MienError
from tests.actuators.voice.test_speaker import sounding_s, tone

RATE_HZ = 48_000
CARD = "pcm.{name} {{ type pulse device {name} hint.show on }}\n"


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class Sound:
    def __init__(self, home):
        self.home = home
        self.server = None

    def plug_in(self, **channels):
        """The cards are listed in the order given."""
        cards, modules = [], [f"module-native-protocol-unix socket={self.home}/s auth-anonymous=1"]
        for name, count in channels.items():
            cards.append(CARD.format(name=name))
            named = f"sink_name={name} sink_properties=device.description={name}"
            modules.append(f"module-null-sink {named} rate={RATE_HZ} channels={count} norewinds=1")
        (self.home / ".asoundrc").write_text("".join(cards))
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm=yes", "--use-pid-file=no"]
        loads = [f"--load={module}" for module in modules]
        self.server = subprocess.Popen(["pulseaudio", *options, *loads], stderr=subprocess.DEVNULL)
        wait_for(lambda: subprocess.run(["pactl", "info"], capture_output=True, check=False).returncode == 0)

    def unplug(self):
        if self.server:
            self.server.kill()
            self.server.wait()

    def pull_out(self, card):
        """The server goes on, and moves the card's streams to another."""
        modules = subprocess.check_output(["pactl", "list", "short", "modules"], text=True).splitlines()
        (module,) = (line.split()[0] for line in modules if f"sink_name={card} " in line)
        subprocess.run(["pactl", "unload-module", module], check=True)

    @contextmanager
    def listening(self, card):
        """Gives a function that returns all that the card has played so far."""
        capture = self.home / "capture.raw"
        options = [f"--device={card}.monitor", "--format=float32le", f"--rate={RATE_HZ}", "--channels=1"]
        with (
            capture.open("wb") as file,
            subprocess.Popen(["parec", *options, "--latency-msec=20"], stdout=file) as parec,
        ):
            try:
                wait_for(lambda: capture.stat().st_size)
                yield lambda: np.fromfile(capture, np.float32)
            finally:
                parec.kill()


@pytest.fixture
def sound(monkeypatch):
    if not all(map(shutil.which, ("pulseaudio", "parec"))):
        pytest.skip("needs pulseaudio, pulseaudio-utils, libasound2-plugins and libportaudio2")
    with tempfile.TemporaryDirectory() as home:  # short, for the socket's sake
        for name in ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"):
            monkeypatch.setenv(name, home)
        monkeypatch.setenv("PULSE_SERVER", f"unix:{home}/s")
        system = Sound(Path(home))
        yield system
        system.unplug()


@contextmanager
def opened(device):
    speaker = open_speaker(device, time.monotonic)
    try:
        yield speaker
    finally:
        speaker.close(time.monotonic())


def has_ended(samples):
    return np.abs(samples).max() > 0.01 and np.abs(samples[-RATE_HZ // 2 :]).max() < 0.001


def assert_plays_a_tone(speaker, sound, card):
    with sound.listening(card) as heard:
        speaker.play(tone(1), time.monotonic())
        wait_for(lambda: has_ended(heard()))
        samples = heard()
    # Counted in cycles, since a busy machine may leave gaps.
    rises = np.flatnonzero(np.diff((samples > 0.05).astype(int)) == 1)
    assert len(rises) == pytest.approx(440, rel=0.05)
    assert RATE_HZ / np.median(np.diff(rises)) == pytest.approx(440, rel=0.01)


def next_status(speaker):
    return wait_for(lambda: speaker.poll(time.monotonic()))[0]


@pytest.mark.parametrize("channels", [1, 2, 6])
def test_a_tone_keeps_its_length_and_pitch_on_any_card(sound, channels):
    sound.plug_in(desk=channels)
    with opened("desk") as speaker:
        assert_plays_a_tone(speaker, sound, "desk")


def test_an_unplugged_card_is_reported_and_found_again_by_name_at_another_index(sound):
    sound.plug_in(desk=2, robot=2)
    with opened("robot") as speaker:
        sound.unplug()
        assert not next_status(speaker).working
        assert speaker.play(tone(0.1), time.monotonic()) > 0

        sound.plug_in(robot=2, desk=2)
        assert next_status(speaker).working
        assert_plays_a_tone(speaker, sound, "robot")
        assert speaker.poll(time.monotonic()) == []


def test_a_move_from_an_unplugged_card_to_the_next_one_is_reported(sound):
    sound.plug_in(robot=2, laptop=2)
    with opened("default") as speaker:
        sound.pull_out("robot")
        told = []
        wait_for(lambda: told.extend(speaker.poll(time.monotonic())) or len(told) == 2)

    assert "was unplugged" in told[0].detail
    assert told[1].detail == "speaker default is back, on laptop"


def test_a_cut_silences_the_card(sound):
    sound.plug_in(desk=2)
    with opened("desk") as speaker, sound.listening("desk") as heard:
        speaker.play(tone(30), time.monotonic())
        wait_for(lambda: np.abs(heard()).max() > 0.1)
        speaker.cut(time.monotonic())
        wait_for(lambda: has_ended(heard()))

        assert np.ptp(sounding_s(heard(), RATE_HZ)) < 5


def test_an_unknown_name_is_refused_with_the_choices(sound):
    sound.plug_in(desk=2)
    with pytest.raises(MienError, match=r"speaker headset: no such device.*desk"):
        open_speaker("headset", time.monotonic)


def test_without_portaudio_the_message_says_what_to_install_and_files_still_work(tmp_path, monkeypatch):
    # sounddevice looks for the library with this function, and a Python process runs this file as it starts.
    (tmp_path / "sitecustomize.py").write_text(
        "import ctypes.util; ctypes.util.find_library = lambda _: None"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    with pytest.raises(MienError, match="libportaudio2"):
        open_speaker("desk", time.monotonic)
    with opened("default") as speaker:
        assert "libportaudio2" in next_status(speaker).detail
    to_file = open_speaker(str(tmp_path / "a.wav"), time.monotonic)
    to_file.poll(0.0)
    to_file.close(1.0)
    assert (tmp_path / "a.wav").stat().st_size > 40_000


class NoTimes:
    outputBufferDacTime = currentTime = 0.0


@pytest.mark.parametrize("rate_hz", [8000, 48_000, 96_000])
def test_a_clip_that_arrives_late_is_played_whole_at_the_rate_of_the_card(rate_hz):
    feeder = Feeder(rate_hz)
    blocks = np.ones((120, rate_hz // 100, 2), np.float32)
    feeder.fill(blocks[0], rate_hz // 100, NoTimes, None)
    feeder.obey(time.monotonic() - 0.3, tone(1))
    for block in blocks[1:]:
        feeder.fill(block, len(block), NoTimes, None)

    left = blocks[1:, :, 0].ravel()
    assert left[100 : rate_hz - 100] == pytest.approx(tone(1, rate_hz).samples[100:-100], abs=0.01)
