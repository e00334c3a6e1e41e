"""The console in Firefox, on another host than Mien's."""

from contextlib import ExitStack
from functools import partial

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from mien.console.memory_page import answer_memory_page
from mien.signals import Frame, Heard, Reset, Trip, Typed
from tests.avatar_bridge.samples import state
from tests.console.firefox import Firefox
from tests.console.serving import wait_for
from tests.mind.harness import reading
from tests.mind.visit import Visit
from tests.namespaces import MIND_ADDRESS, ip, on_host, two_hosts

ENTER, ESCAPE = "\ue007", "\ue00c"
FACE = "document.getElementById('avatar').contentWindow.mienFace?.values().ParamMouthForm > 0.3"
CHART = "document.getElementById('chart').getContext('2d').getImageData(0, 0, 300, 100).data.some(Boolean)"


def test_a_far_browser_needs_the_token_and_with_it_can_do_everything(serve, tmp_path):
    visit = Visit()
    visit.tell("My cat is called Pebble")
    with ExitStack() as cleanup:
        mind_host, far_host = two_hosts(cleanup)
        with on_host(mind_host):
            served = serve(console={"host": "0.0.0.0"})
        served.add_requests("memory", partial(answer_memory_page, visit.storage))
        served.deliver(state(valence=0.4, joints_deg={"gripper": 12.0}), Heard(0, "<b>你好</b>", reading()))
        address = f"{MIND_ADDRESS}:{served.port}"
        cleanup.enter_context(on_host(far_host))
        firefox = Firefox(cleanup, tmp_path / "profile")

        for query in ("", f"?token={served.token('input')}"):
            assert httpx.get(f"http://{address}/{query}", trust_env=False).status_code == 401
            for path in ("console", "stop", "avatar", "microphone", "camera", "voice"):
                with pytest.raises(InvalidStatus, match="401"):
                    connect(f"ws://{address}/{path}{query}", proxy=None)

        firefox.open(f"http://{address}/?fps=4&token={served.token('console')}")
        firefox.shows("#status", "Running")
        firefox.shows("#lines", "<b>你好</b>")
        wait_for(lambda: firefox.evaluate(FACE) and firefox.evaluate(CHART))
        firefox.evaluate("document.getElementById('text').focus()")
        firefox.press(["h", "i", ENTER])
        assert wait_for(lambda: served.submitted) == [Typed("hi")]
        firefox.click("#use-mic")
        firefox.shows("#lines", "only to localhost and to HTTPS pages")
        firefox.click("#tabs button:nth-child(2)")
        firefox.shows("#memory-page", "My cat is called Pebble")

        ip(f"-n {far_host} link set cable down")
        firefox.press([ESCAPE])
        firefox.shows("#alarm", "Stop was not confirmed")
        ip(f"-n {far_host} link set cable up")
        firefox.shows("#alarm", "Stop arrived")
        served.deliver(state(tripped=True, reason="stop"))
        firefox.shows("#status", "Halted")
        firefox.click("#reset")
        wait_for(lambda: isinstance(served.submitted[-1], Reset))
        assert [type(signal) for signal in served.submitted] == [Typed, Trip, Reset]

        near = serve()  # on the browser's own host, to which it will lend a camera
        firefox.open(f"{near.url}/?fps=1")
        firefox.shows("#status", "Connected")
        firefox.click("#use-camera")
        wait_for(lambda: any(isinstance(signal, Frame) for signal in near.submitted))
        assert not firefox.faults
