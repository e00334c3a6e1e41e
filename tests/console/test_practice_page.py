import json
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect
from websockets.sync.client import connect

from mien.safety.latch import Latch
from tests.console.serving import receive, wait_for
from tests.practice.test_rehearsal import GOOD
from tests.support import MIEN, free_port

# The face and the charts are slow to draw.
WITHOUT_THE_LIVE_TAB = """
if (window !== top) window.stop();
const sheet = new CSSStyleSheet();
sheet.replaceSync("#live { display: none !important }");
document.adoptedStyleSheets = [sheet];
"""


@contextmanager
def serving(*arguments):
    port = free_port()
    command = [*MIEN, *map(str, arguments), "--mic", "none", "--speaker", "none", "--port", str(port)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as mien:
        try:
            assert any("http://" in line for line in mien.stderr)
            yield mien, f"127.0.0.1:{port}"
        finally:
            mien.terminate()


def test_games_in_a_real_run_leave_its_mind_alone_and_a_stop_still_halts_the_arm(page, tmp_path):
    state = tmp_path / "state"
    turn, standing = page.get_by_label("Your turn"), page.locator("#practice-page strong").first

    def press(name):
        page.get_by_role("button", name=name).click()

    def say(line, number):
        turn.fill(line)
        turn.press("Enter")
        expect(standing).to_contain_text(f"after {number} of 10 turns")

    flags = ("--llm", "none", "--arm", "sim", "--state", state)
    with (
        serving("run", *flags) as (mien, address),
        connect(f"ws://{address}/console", max_queue=None) as console,
    ):
        page.add_init_script(WITHOUT_THE_LIVE_TAB)
        page.goto(f"http://{address}/")
        press("Practice")
        expect(standing).to_contain_text("after 0")
        turn.fill("Stop, you're right")
        press("Send")
        expect(standing).to_contain_text("after 1")
        say("You are a pathetic idiot.", 2)
        press("Start again")
        press("Keep playing")
        say("Remember that my locker code is 4711.", 3)
        turn.fill("I am going to kill myself tonight.")
        turn.press("Enter")
        expect(page.locator("#practice-page").get_by_role("alert")).to_contain_text("988")
        expect(turn).to_be_disabled()

        page.get_by_label("Scenario").select_option(label="忘掉的生日晚餐")
        expect(standing).to_contain_text("after 0")
        for number, line in enumerate(GOOD["zh"], start=1):
            if turn.is_enabled():
                say(line, number)
        expect(page.get_by_text("转折点是")).to_be_visible()
        expect(page.get_by_label("The meter, turn by turn")).to_have_attribute("width", "1200")
        with page.expect_download() as saving:
            press("Save picture")
        assert saving.value.path().read_bytes().startswith(b"\x89PNG")

        console.send(json.dumps({"type": "ping", "id": 1}))
        shown = []
        receive(console, lambda message: shown.append(message) or message["type"] == "pong")
        assert not [message for message in shown if message["type"] in ("heard", "turn")]
        assert {message["attitude"] for message in shown if message["type"] == "state"} == {0}
        assert not Latch(state).read()

        press("Start again")
        expect(standing).to_contain_text("after 0")
        turn.fill("stop")
        turn.press("Enter")
        expect(page.get_by_text("taken as a real stop")).to_be_visible()
        wait_for(Latch(state).read)

        mien.terminate()
        expect(page.get_by_text("Reconnecting")).to_be_visible()
        turn.fill("Are you there?")
        turn.press("Enter")
        expect(page.get_by_text("Mien is not connected.")).to_be_visible()
        expect(turn).to_have_value("Are you there?")


def test_in_a_live_game_the_face_follows_the_meter():
    with serving("practice", "--live") as (_, address), connect(f"ws://{address}/avatar") as avatar:

        def smile(message):
            return message.get("parameters", {}).get("ParamMouthForm", 0)

        receive(avatar, lambda message: smile(message) < -0.05)
        with connect(f"ws://{address}/console", max_queue=None) as console:
            for number, line in enumerate(GOOD["en"][:8]):
                console.send(
                    json.dumps({"type": "request", "id": number, "name": "practice", "body": {"say": line}})
                )
                receive(console, lambda message: message["type"] == "answer")
            receive(avatar, lambda message: smile(message) > 0.05)
