"""The console in Chromium, against the real `mien` command."""

import contextlib
import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.console.browsing import face_in_console
from tests.console.serving import wait_for
from tests.support import MIEN, mien_json

NO_DEVICES = ["--mic", "none", "--speaker", "none", "--llm", "none", "--arm", "sim", "--profile", "small"]


class Running:
    def __init__(self, process, folder):
        self._folder = folder

        def printed_url():
            log = (folder / "log").read_text("utf-8")
            assert process.poll() is None, log
            return re.search(r"http://127\.0\.0\.1:\d+", log)

        self.url = wait_for(printed_url, patience_s=400)[0]  # the first run fetches the models

    def printed(self, kind):
        *lines, _unfinished = (self._folder / "out").read_text("utf-8").split("\n")
        return [line for line in map(json.loads, lines) if line["type"] == kind]

    def next_states(self, count):
        seen = len(self.printed("state"))
        wait_for(lambda: len(self.printed("state")) >= seen + count)
        return self.printed("state")[-count:]


@contextlib.contextmanager
def running(folder, *arguments):
    with (folder / "out").open("w") as out, (folder / "log").open("w") as log:
        process = subprocess.Popen([*MIEN, *map(str, arguments), "--port", "0"], stdout=out, stderr=log)
    try:
        yield Running(process, folder)
    finally:
        process.terminate()
        process.wait(60)
    assert "Traceback" not in (folder / "log").read_text("utf-8")


def say(page, text):
    page.get_by_label("Message").fill(text)
    page.keyboard.press("Enter")


def travel_deg(states):
    angles = zip(*(state["joints_deg"].values() for state in states), strict=True)
    return max(max(joint) - min(joint) for joint in angles)


@pytest.mark.parametrize("kind", ["built-in", "live2d"])
def test_a_typed_message_is_answered_moves_the_mouth_and_changes_the_mood(page, tmp_path, request, kind):
    avatar = request.getfixturevalue("live2d") if kind == "live2d" else {}
    config = tmp_path / "mien.toml"
    config.write_text(
        "[avatar]\n" + "".join(f"{name} = {json.dumps(path)}\n" for name, path in avatar.items())
    )
    page.set_viewport_size({"width": 380, "height": 640})  # drawing without a GPU is slow

    with running(tmp_path, "run", *NO_DEVICES, "--config", config, "--state", tmp_path, "--json") as mien:
        page.goto(f"{mien.url}/?fps=12")
        face = face_in_console(page)
        at_rest = face.evaluate("mienFace.values()")
        assert face.evaluate("mienFace.kind") == kind
        assert at_rest["ParamMouthOpenY"] == 0

        # A busy machine may draw no frame during one short reply.
        for turn in range(5):
            say(page, "Thank you so much, you did that wonderfully!")
            wait_for(lambda: len(mien.printed("turn")) > turn)  # noqa: B023
            if face.evaluate("most.ParamMouthOpenY") > 0.3:
                break

        assert face.evaluate("most.ParamMouthOpenY") > 0.3
        assert mien.printed("turn")[0]["reply"]
        expect(page.locator(".line.mien").first).to_have_text(mien.printed("turn")[0]["reply"])
        expect(page.locator("#valence")).to_have_text(re.compile(r"\+0\.(0[5-9]|[1-9])"))
        face.wait_for_function(
            "rest => mienFace.values().ParamEyeLSmile > rest + 0.1", arg=at_rest["ParamEyeLSmile"]
        )


def test_stop_halts_the_arm_reset_frees_it_and_the_recording_plays_back(page, tmp_path):
    recording = tmp_path / "session.mcap"
    page.route("**/avatar", lambda route: route.fulfill())  # the face is tested above

    with running(tmp_path, "run", *NO_DEVICES, "--record", recording, "--state", tmp_path, "--json") as mien:
        page.goto(mien.url)
        expect(page.locator("#status")).to_have_text("Running")
        say(page, "Hello there!")
        wait_for(lambda: travel_deg(mien.next_states(5)) > 0.5)

        page.get_by_role("button", name="Stop").click()
        expect(page.get_by_role("alert")).to_contain_text("Stop button")
        mien.next_states(5)
        assert travel_deg(mien.next_states(15)) == 0

        page.get_by_role("button", name="Reset").click()
        expect(page.get_by_role("alert")).to_be_hidden()
        wait_for(lambda: travel_deg(mien.next_states(5)) > 0.2)
        say(page, "My locker code is 4471")
        wait_for(lambda: any("4471" in turn["heard"] for turn in mien.printed("turn")))
        page.get_by_role("button", name="Memory").click()
        expect(page.locator("#memory-page")).to_contain_text("4471")

        assert mien_json("memory", "forget", "locker", "--state", tmp_path)[0]["forgotten"] == 1

        expect(page.locator("body")).not_to_contain_text("4471")
        halted_s = [state["t"] for state in mien.printed("state") if state["breaker"] == "tripped"]

    with running(tmp_path, "replay", recording, "--serve") as replay:
        page.goto(replay.url)
        page.get_by_role("button", name="Pause").click()
        expect(page.get_by_role("button", name="Play")).to_be_visible()
        expect(page.locator("#stop")).to_be_hidden()

        page.get_by_role("slider").fill(f"{round(halted_s[10], 1):g}")
        expect(page.get_by_role("alert")).to_contain_text("Stop button")
        expect(page.locator(".line.person")).to_have_text(["Hello there!"])

        page.get_by_role("slider").fill("0")
        expect(page.locator(".line")).to_have_count(0)
        expect(page.get_by_role("alert")).to_be_hidden()

        page.get_by_role("button", name="Play").click()
        expect(page.locator(".line.person")).to_have_text(["Hello there!"])
