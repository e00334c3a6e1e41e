import json
import os
import signal

import numpy as np
import pytest
import soundfile
from mcap.reader import make_reader
from websockets.sync.client import connect

from tests.doubles.chat_server import chat_server
from tests.support import free_port, mien, mien_json, of_type, refusal, running

LIGHT = ("--profile", "small", "--llm", "none", "--port", 0)
DEAF_AND_MUTE = ("--mic", "none", "--speaker", "none", *LIGHT)


@pytest.fixture(scope="module")
def senses(data):
    return (
        *("--mic", data / "speech/english/1688-142285-0002.flac"),
        *("--camera", data / "face/webcam/again.mkv"),
        *("--ecg", data / "ecg/mitdb/101.hea"),
    )


def test_the_whole_loop_runs_on_real_recordings_and_replays_bit_for_bit(senses, tmp_path):
    port, reply, recording = free_port(), tmp_path / "reply.wav", tmp_path / "session.mcap"
    outputs = ("--arm", "sim", "--speaker", reply, "--record", recording, "--port", port)

    with running(*senses, *outputs, "--profile", "small", "--state", tmp_path) as run:
        with connect(f"ws://127.0.0.1:{port}/avatar", max_queue=None) as avatar:
            turn = run.until(lambda line: line["type"] == "turn")
            frames = [json.loads(avatar.recv())]
            while frames[-1]["t"] < turn["t"]:
                frames.append(json.loads(avatar.recv()))
        run.terminate()
        lines = run.lines + [json.loads(text) for text in run.stdout]

    states = of_type(lines, "state")
    sound, rate_hz = soundfile.read(reply)
    assert run.returncode == 0
    assert "thought me so silly" in turn["heard"].lower()
    assert turn["reply"]
    assert all(state["t"] >= tick / 10 for tick, state in enumerate(states))
    assert len(states) / states[-1]["t"] == pytest.approx(10, rel=0.1)
    assert np.ptp([state["valence"] for state in states]) > 0.01
    assert (
        np.ptp([list(state["joints_deg"].values()) for state in states if state["joints_deg"]], axis=0).max()
        > 1
    )
    assert max(frame["parameters"]["ParamMouthOpenY"] for frame in frames) > 0.3
    assert np.abs(sound[: int(2.5 * rate_hz)]).max() == 0
    assert np.abs(sound).max() > 0.1
    assert mien_json("replay", recording) == lines


def test_at_full_speed_one_seed_gives_one_result(senses, tmp_path):
    def run(name):
        wav = tmp_path / f"{name}.wav"
        flags = ("--arm", "sim", "--fast", "--seconds", 12, "--profile", "small", "--port", 0, "--seed", 3)
        return mien_json(
            "run", *senses, *flags, "--speaker", wav, "--state", tmp_path / name
        ), wav.read_bytes()

    first = run("first")

    assert of_type(first[0], "turn")
    assert run("second") == first


def test_a_run_on_files_ends_after_the_last_reply_and_keeps_raw_sound_only_if_asked(data, tmp_path):
    answer = "Not at all, I would never think that."
    mic = (
        "--mic",
        data / "speech/english/1688-142285-0009.flac",
        "--profile",
        "small",
        "--fast",
        "--port",
        0,
    )

    def topics(*flags):
        with chat_server(answer) as server:
            lines = mien_json("run", *mic, "--llm", server.url, "--record", tmp_path / "r.mcap", *flags)
        assert [turn["reply"] for turn in of_type(lines, "turn")] == [answer]
        with (tmp_path / "r.mcap").open("rb") as stream:
            return {channel.topic for channel in make_reader(stream).get_summary().channels.values()}

    assert topics("--record-raw") - topics() == {"/raw/microphone"}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_to_the_whole_group_ends_the_run_cleanly(number, tmp_path):
    recording = tmp_path / "session.mcap"
    with running(*DEAF_AND_MUTE, "--arm", "sim", "--record", recording, "--state", tmp_path) as run:
        run.until(lambda line: line["joints_deg"])
        os.killpg(run.pid, number)
        run.stdout.read()
        assert run.wait() == 0

    replayed = mien("replay", recording)
    assert replayed.returncode == 0
    assert "cut short" not in replayed.stderr
    assert not (tmp_path / "latch.json").exists()


def test_a_killed_run_loses_at_most_its_last_second(tmp_path):
    recording = tmp_path / "session.mcap"
    with running(*DEAF_AND_MUTE, "--record", recording, "--state", tmp_path) as run:
        run.until(lambda line: line["t"] >= 2.5)
        run.kill()

    replayed = mien_json("replay", recording)
    assert replayed[-1]["t"] >= 1.5
    assert replayed[:16] == run.lines[:16]


def test_the_operator_stops_and_resets_a_running_mien(tmp_path):
    with running(*DEAF_AND_MUTE, "--arm", "sim", "--state", tmp_path) as run:
        run.until(lambda line: line.get("joints_deg"))
        assert mien("stop", "--state", tmp_path).returncode == 0
        tripped = run.until(lambda line: line.get("breaker") == "tripped")
        halted = run.until(lambda line: line["type"] == "state" and line["t"] > tripped["t"] + 1)
        later = run.until(lambda line: line["type"] == "state" and line["t"] > halted["t"] + 1)
        assert later["joints_deg"] == halted["joints_deg"]

        assert mien("reset", "--state", tmp_path).returncode == 0
        run.until(lambda line: line.get("breaker") == "ok")
        run.until(lambda line: line["type"] == "state" and line["joints_deg"] != halted["joints_deg"])


@pytest.mark.parametrize("flag, name", [("--mic", "a.wav"), ("--camera", "a.mkv"), ("--ecg", "a.hea")])
@pytest.mark.parametrize("content", [None, b"", b"\x00\x01 not what its name says"])
def test_a_bad_input_file_gets_one_message_that_names_it(flag, name, content, tmp_path):
    if content is not None:
        (tmp_path / name).write_bytes(content)

    message = refusal("run", *DEAF_AND_MUTE, flag, tmp_path / name)

    assert len(message.splitlines()) == 1
    assert name in message


def test_an_output_never_overwrites_an_input(tmp_path):
    sound = tmp_path / "take.wav"
    soundfile.write(sound, np.zeros(1600), 16_000)

    assert "named twice" in refusal("run", *LIGHT, "--mic", sound, "--speaker", sound)
    assert soundfile.info(sound).frames == 1600
