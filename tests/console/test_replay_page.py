"""A whole Mien with synthetic senses is watched in Chromium on a virtual clock, and then its recording."""

import asyncio
import math
import random
from contextlib import ExitStack, closing

import numpy as np
from playwright.sync_api import expect

from mien.actuators.arm.so101 import SKELETON
from mien.config.loading import load_settings
from mien.recording.replay import Replay
from mien.recording.report.page import write_report
from mien.runtime.clock import VirtualClock
from mien.runtime.core import RunOptions
from mien.runtime.embodiment import Embodiment
from mien.signals import (
    ArmReport,
    EcgBlock,
    Event,
    EventKind,
    FaceReading,
    Lent,
    PartStatus,
    Reset,
    SenseSwitch,
    Trip,
    TripCause,
    Typed,
    WordsErased,
)
from mien.tools import replay_viewer
from tests.console.browsing import open_console
from tests.console.serving import Hosted

LAST_TICK = 1500  # past the chart's span
TICKS = [*range(150), *range(150, 1380, 10), *range(1380, LAST_TICK + 1)]
SCRIPT = {  # by tick
    3: [SenseSwitch("ecg", on=True), Lent("camera", on=True), FaceReading(0.3, True, 0.6, 0.4, 0.8)],
    5: [Event(0.5, EventKind.TASK_FAILED), Reset(0.5)],  # a reset that has nothing to do
    10: [Typed("Thank you! My cat is called Pebble."), Typed("What is my cat called?")],
    90: [Event(9.0, EventKind.EXPERT_MODE), PartStatus(9.0, "camera", False, "unplugged")],
    100: [Typed("Hello!"), Typed("Please wave")],
    103: [Trip(10.3, TripCause.STOP, "a test")],
    110: [Reset(11.0)],  # while Mien still tells of the stop
    130: [SenseSwitch("ecg", on=False), Lent("camera", on=False)],
    1400: [WordsErased()],
    1410: [Typed("Forget that my cat is called Pebble")],
    1460: [Typed("Yes")],
}
TELLING_TICKS = {0, 12, 105, 1390, 1405, LAST_TICK}

KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); if (url.endsWith("/console")) window.line = this; }
}"""
# Once all that Mien has sent is drawn: every panel's markup and every picture.
LOOK = """async () => {
  do {
    const id = Date.now() - 1;
    line.send(JSON.stringify({ type: "ping", id }));
    await new Promise((done) => line.addEventListener("message", ({ data }) => data.includes(id) && done()));
    await new Promise(requestAnimationFrame);
  } while (!document.body.matches(".connected"));
  const seen = { alarm: document.getElementById("alarm").textContent };
  for (const card of document.querySelectorAll("#live > .card")) {
    seen[card.id] = card.outerHTML.replaceAll(/ (width|height)="\\d+"/g, "");
  }
  for (const one of document.querySelectorAll("canvas:not([hidden])")) seen[one.id] = one.toDataURL();
  return seen;
}"""
# A replay has no controls but its slider, which would give the canvases other sizes.
SAME_SIZES = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("canvas { flex: none !important; width: 200px !important; height: 100px !important; }");
  document.adoptedStyleSheets = [sheet];
}"""


def heartbeat(tick):
    times_s = tick / 10 - 0.1 + np.arange(25) / 250
    samples = np.exp(-(((times_s % 0.8 - 0.4) / 0.012) ** 2)).astype(np.float32)
    return EcgBlock(times_s[0], 250, samples * np.float32("nan" if tick == 95 else 1))  # a lead comes off


def watch_live(page, settings, recording, looks_at):
    clock, seen = VirtualClock(), {}

    def play(ticks):
        for tick in ticks:
            clock.advance_to(tick / 10)
            pose = ArmReport(tick / 10, {joint.name: 30 * math.sin(tick) for joint in SKELETON.joints})
            for signal in [*SCRIPT.get(tick, ()), pose, *([heartbeat(tick)] if 3 < tick < 130 else [])]:
                body.submit(signal)
            body.core.tick(tick / 10)

    with ExitStack() as cleanup:
        options = RunOptions(recording=recording, record_raw=True)
        body = Embodiment(cleanup, settings, options, clock.now_s, None)
        live = cleanup.enter_context(closing(Hosted(body.console)))
        open_console(page, live)
        page.evaluate(SAME_SIZES)
        for after, tick in zip([-1, *looks_at], looks_at, strict=False):
            live.call(play, [one for one in TICKS if after < one <= tick])
            seen[tick] = page.evaluate(LOOK)
    return seen


def test_every_position_of_the_slider_shows_what_the_live_page_showed(page, tmp_path, monkeypatch):
    flags = {"hearing.device": "none", "voice.device": "none", "llm.source": "none"}
    settings = load_settings(None, {"profile": "small", "console.port": 0, **flags})
    chance, recording = random.Random(22), tmp_path / "session.mcap"
    looks_at = sorted(TELLING_TICKS | set(chance.sample(TICKS, 6)))
    page.set_viewport_size({"width": 360, "height": 300})  # drawing without a GPU is slow
    page.add_init_script(KEEP_SOCKET)
    seen = watch_live(page, settings, recording, looks_at)

    assert "Waiting its turn" in seen[12]["conversation"] and "ecg" in seen[105]
    assert all(
        words in seen[1390]["conversation"] for words in ("task failed", "Pebble", "a stop came first")
    )
    assert "dominance +0.20" in seen[1390]["reasons"] and "neutral" not in seen[1390]["reasons"]
    assert "Pebble" not in seen[1405]["conversation"] + seen[LAST_TICK]["conversation"]

    monkeypatch.setattr(replay_viewer, "SIGNALS_PER_CHECKPOINT", 300)
    viewer = replay_viewer.ReplayViewer(settings, Replay(recording).as_recorded(), tmp_path)
    with closing(Hosted(viewer.console)) as replay:
        playing = asyncio.run_coroutine_threadsafe(viewer.run(), replay.loop)
        open_console(page, replay)
        page.evaluate(SAME_SIZES)
        page.get_by_role("button", name="Pause").click()
        expect(page.locator("#play")).to_have_text("Play")

        def seek(tick):
            page.get_by_role("slider").fill(f"{tick / 10:g}")
            expect(page.get_by_role("slider")).to_have_attribute("data-shown-s", f"{tick / 10:g}")

        for tick in [*looks_at[1::2], *looks_at[::-1]]:
            seek(tick)
            assert page.evaluate(LOOK) == seen[tick], f"at tick {tick}"

        seek(LAST_TICK - 5)
        page.get_by_role("button", name="Play").click()
        expect(page.get_by_role("slider")).to_have_attribute("data-shown-s", f"{LAST_TICK / 10:g}")
        assert page.evaluate(LOOK) == seen[LAST_TICK]
        playing.cancel()

        write_report(recording, tmp_path / "report.html")
        page.route("**/report", lambda route: route.fulfill(path=tmp_path / "report.html"))
        page.goto(f"{replay.url}/report")
        expect(page.locator("li:has(.trip) + li:has(.reply) + li:has(.reset)")).to_have_count(1)
