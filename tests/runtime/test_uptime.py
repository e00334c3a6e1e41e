import configparser
import json
import os
import re
import socket
import threading
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from mien.config.loading import load_settings
from mien.models.hearing.specs import hearing_specs
from mien.models.hearing.whisper import Whisper
from mien.models.language.choose import language_specs
from mien.recording.parts import make_room, parts_of
from mien.recording.recorder import Recorder
from mien.runtime.clock import VirtualClock
from mien.runtime.core import RunOptions
from mien.runtime.embodiment import Embodiment
from mien.runtime.lanes import InlineLane, ThreadLane
from mien.runtime.parts.sensing.intake import Intake
from mien.runtime.parts.upkeep.shedding import Shedding
from mien.runtime.parts.upkeep.strain import Shed, Strain, hottest_c
from mien.runtime.routes import Parts
from mien.signals import AudioBlock, Frame, ModelClause, Opening, PartStatus, Standing, Step, Tick, Typed
from tests.doubles.chat_server import chat_server
from tests.support import mien, mien_json, of_type, running, script_file

QUIET = ("--mic", "none", "--speaker", "none", "--llm", "none", "--profile", "small", "--port", 0)


def settings_file(folder, upkeep):
    (folder / "mien.toml").write_text(f"[upkeep]\n{upkeep}", encoding="utf-8")
    return folder / "mien.toml"


def noting(folders):
    def open_whisper(folder, *options):
        folders.append(folder)
        return Whisper(folder, *options)

    return open_whisper


def changes(strain, start_s, end_s, *, strained):
    found = []
    for at_s in range(start_s, end_s):
        before, strain = strain, strain.step(at_s, strained=strained)
        found += [(at_s, strain.shed)] if strain.shed != before.shed else []
    return strain, found


def test_frames_go_before_models_and_come_back_after_them():
    strain, shedding = changes(Strain(), 0, 100, strained=True)
    _, restoring = changes(strain, 100, 1000, strained=False)

    assert shedding == [(10, Shed.FRAMES), (40, Shed.MODELS)]
    assert restoring == [(700, Shed.FRAMES), (730, Shed.NOTHING)]


def test_bursts_of_load_shed_nothing():
    strain = Strain()
    for at_s in range(600):
        strain = strain.step(at_s, strained=at_s % 10 < 8)
        assert strain.shed is Shed.NOTHING


def test_heat_swaps_in_the_smaller_models_and_ease_brings_back_the_first_ones(store, monkeypatch):
    small = load_settings(None, {"profile": "small"})
    for spec in (*hearing_specs(small), *language_specs(small)):
        store.get(spec)
    settings = load_settings(None, {"hearing.device": "none", "voice.device": "none", "avatar.mirror": True})
    clock, seen, whispers = VirtualClock(), [], []
    monkeypatch.setattr("mien.models.hearing.specs.Whisper", noting(whispers))

    def run_until(end_s, temperature_c):
        monkeypatch.setattr("mien.runtime.parts.upkeep.shedding.hottest_c", lambda: temperature_c)
        while clock.now_s() < end_s:
            clock.advance_to(clock.now_s() + 2)
            body.core.tick(clock.now_s())

    with ExitStack() as cleanup:
        body = Embodiment(cleanup, settings, RunOptions(), clock.now_s, None)
        body.session.attach(Parts(shedding=Shedding(body.core, body.hearing, body.sensing.camera)))
        body.session.subscribe(object, seen.append)
        body.submit(AudioBlock(0.0, np.zeros(512, np.float32)))
        usual = body.core.thinker.model

        run_until(60, 95)
        assert body.core.thinker.model is not usual
        assert whispers == [store.get(hearing_specs(profile)[0]) for profile in (settings, small)]
        body.submit(Typed("Tell me about the sea."))
        run_until(700, 40)

        assert body.core.thinker.model is usual
        assert len(whispers) == 2
    assert any(isinstance(signal, ModelClause) for signal in seen)
    assert [
        signal.detail for signal in seen if isinstance(signal, PartStatus) and signal.part == "machine"
    ] == [
        "at 95 °C: the small profile's models",
        "at ease again: the standard profile's models",
    ]


def test_a_device_whose_driver_crashes_is_reported_once_and_read_anew(monkeypatch):
    monkeypatch.setattr("mien.runtime.parts.sensing.intake.RESTART_AFTER_S", 0)
    stopping, crashes, posted = threading.Event(), [OSError("no memory"), OSError("no memory")], []

    def read():
        if crashes:
            raise crashes.pop()
        yield Frame(0.0, None)
        stopping.set()

    camera = SimpleNamespace(live=True, read=read)
    intake = Intake("camera", camera, lambda _: ["a face"], InlineLane(posted.extend), share_samples=False)
    intake.play_in_real_time(lambda: 0.0, stopping)

    assert [getattr(signal, "working", signal) for signal in posted] == [False, True, "a face"]


def test_nothing_that_keeps_time_reads_the_wall_clock():
    package = Path(__file__).parents[2] / "mien"
    wall_clock = re.compile(r"\btime\.time(_ns)?\(|\bdate(time)?\.(now|utcnow|today)\(|from time import")

    readers = {
        file.relative_to(package).as_posix()
        for file in package.rglob("*.py")
        if wall_clock.search(file.read_text(encoding="utf-8"))
    }

    assert readers == {
        "api.py",  # the date at the start
        "runtime/core.py",  # likewise
        "safety/latch.py",  # a stamp for people to read
        "console/memory_page.py",  # the day from which a corrected plan counts
        "models/published.py",  # when a download last failed
        "storage/people.py",  # when a voice was enrolled
    }


@pytest.mark.parametrize(
    ("target", "earlier_run", "this_run"),
    [("day.mcap", "day.part30", "day"), (".", "mien-20260302-090000", "mien-19700101-000030")],
)
def test_the_oldest_parts_go_first_though_the_wall_clock_steps_back(tmp_path, target, earlier_run, this_run):
    names = [earlier_run, this_run, *(f"{this_run}.part{number}" for number in range(2, 12))]
    files = [tmp_path / f"{name}.mcap" for name in names]
    for age, file in enumerate(files):
        file.write_bytes(bytes(100))
        os.utime(file, (10_000 - age, 10_000 - age))

    make_room(tmp_path / target, 1000, files[1], 12)

    assert parts_of(tmp_path / target) == files[3:]


def test_the_hottest_real_zone_counts(tmp_path):
    for number, (kind, level) in enumerate(
        [("cpu", "61500"), ("gpu", "88000"), ("PMIC-Die", "100000"), ("cv0", "")]
    ):
        zone = tmp_path / f"thermal_zone{number}"
        zone.mkdir()
        (zone / "type").write_text(kind)
        (zone / "temp").write_text(level)

    assert hottest_c(tmp_path) == 88
    assert hottest_c(tmp_path / "missing") is None


def test_systemd_hears_from_the_loop_well_within_the_units_limit(tmp_path, monkeypatch):
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(Path(__file__).parents[2] / "deploy/mien.service")
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "n"))

    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "n"))
        mien_json(
            "run",
            *QUIET,
            "--fast",
            "--seconds",
            unit["Service"].getint("WatchdogSec") / 3,
            "--state",
            tmp_path,
        )
        systemd.setblocking(False)

        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1\nWATCHDOG=1"] * 3


def test_a_recording_in_parts_replays_as_one(tmp_path):
    recording, config = tmp_path / "day.mcap", settings_file(tmp_path, "recordings_mb = 0.1")
    with running(
        *QUIET, "--config", config, "--record", recording, "--state", tmp_path, "--arm", "sim"
    ) as run:
        run.until(lambda _: (tmp_path / "day.part3.mcap").exists())

    assert mien_json("replay", recording)[: len(run.lines)] == run.lines


def test_old_parts_make_room_and_later_ones_still_show(tmp_path):
    recording, config = tmp_path / "day.mcap", settings_file(tmp_path, "recordings_mb = 0.1")
    (tmp_path / "day-of-mine.mcap").write_bytes(bytes(200_000))

    lines = mien_json(
        "run",
        *QUIET,
        "--config",
        config,
        "--record",
        recording,
        "--state",
        tmp_path,
        "--fast",
        "--seconds",
        600,
    )

    parts = parts_of(recording)
    shown = of_type(mien_json("replay", parts[0]), "state")
    assert not recording.exists()
    assert sum(part.stat().st_size for part in parts) <= 110_000
    assert (tmp_path / "day-of-mine.mcap").exists()
    assert shown == lines[-len(shown) :]


def test_the_prompt_log_keeps_within_its_budget(tmp_path):
    script = script_file(tmp_path, *({"t": 30 * n, "say": f"Tell me about element {n}."} for n in range(40)))
    config, log = settings_file(tmp_path, "prompt_log_mb = 0.05"), tmp_path / "prompts.jsonl"

    with chat_server("It is a metal.") as server:
        mien_json("simulate", script, "--llm", server.url, "--config", config, "--log-prompts", log)

    assert 25_000 < sum(file.stat().st_size for file in tmp_path.glob("prompts.*")) <= 50_000
    assert (
        "element 39"
        in json.loads(log.read_text(encoding="utf-8").splitlines()[-1])["messages"][-1]["content"]
    )


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's /dev/full")
def test_a_full_disk_stops_the_recording_and_not_the_robot(tmp_path):
    result = mien(
        "run", *QUIET, "--record", "/dev/full", "--fast", "--seconds", 300, "--state", tmp_path, "--json"
    )

    assert result.returncode == 0
    assert json.loads(result.stdout.splitlines()[-1])["t"] == 300
    assert result.stderr.count("No space left") == 1
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's /dev/full")
def test_a_full_disk_stops_the_prompt_log_with_one_message(tmp_path):
    script = script_file(tmp_path, *({"t": 30 * n, "say": f"Tell me about element {n}."} for n in range(2)))

    with chat_server("It is a metal.") as server:
        result = mien("simulate", script, "--llm", server.url, "--log-prompts", "/dev/full")

    assert (result.returncode, result.stdout.count("It is a metal.")) == (0, 2)
    assert result.stderr.count("No space left") == 1
    assert "Traceback" not in result.stderr


def test_a_stalled_disk_stops_the_recording_and_never_holds_up_the_loop(tmp_path, monkeypatch, caplog):
    disk_answers = threading.Event()
    monkeypatch.setattr("os.fsync", lambda _: disk_answers.wait(30))
    lane = ThreadLane("recorder", 4, post=lambda _: None)
    opening = Opening(0, "2026-03-02T09:00:00+00:00", "", Standing())
    recorder = Recorder(tmp_path / "day.mcap", load_settings(), opening, lambda: 0.0, lane, raw=False)

    for _ in range(10):
        recorder.record(Step(Tick(0.0), ()))
    disk_answers.set()
    recorder.close()
    lane.close()

    assert caplog.text.count("the disk does not keep up") == 1
