"""/input and the Chat tab. The last test runs the real command, with a stand-in for Twitch."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mien.config.loading import load_settings
from mien.config.soul.source import chat_is_public, read_soul
from mien.signals import (
    ChatLine,
    ChatQueue,
    Fate,
    LineFate,
    Measure,
    Moderation,
    Support,
    SupportGiven,
    ViewerLine,
)
from tests.console.browsing import open_console
from tests.console.serving import receive, wait_for
from tests.console.test_whole_runs import running
from tests.doubles.twitch import chat_line, twitch_double

RELAY = Path(__file__).parents[2] / "examples" / "chat_relay.py"


def bot_of(served):
    return served.connect(f"/input?token={served.token('input')}")


@pytest.mark.parametrize(
    ("flags", "public"),
    [
        ({}, False),
        ({"soul": "streamer"}, True),
        ({"soul": "streamer", "language": "zh"}, True),
        ({"chat.public": True}, True),
        ({"chat.twitch": "ada"}, True),
        ({"avatar.mirror": True}, True),
        ({"soul": "streamer", "chat.public": False}, False),
    ],
)
def test_where_a_nameless_line_is_a_viewers(flags, public):
    settings = load_settings(None, flags)

    assert chat_is_public(settings, read_soul(settings)[0]) is public


def test_any_line_that_is_signed_is_a_viewers(served):
    with bot_of(served) as bot:
        for signature in ({"from": "Ada"}, {"user": "Bo"}, {"user": 7}, {"from": ""}, {"from": None}, {}):
            bot.send(json.dumps({"say": "hi", **signature}))
        receive(bot)

    *viewers, own = served.submitted
    assert [line.viewer for line in viewers] == ["Ada", "Bo", "7", "", ""] and own == ChatLine("hi")


def test_support_and_moderation_pass_and_a_viewers_task_event_does_not(served):
    lines = [{"event": "raid", "from": "Ada"}, {"ban": "Bo"}, {"event": "startle", "from": "Bo"}]
    with bot_of(served) as bot:
        for line in (*lines, {"say": "hi", "from": ["Bo"]}):
            bot.send(json.dumps(line))
        answers = [receive(bot) for _ in range(4)]

    assert [answer["ok"] for answer in answers] == [True, True, False, False]
    assert answers[3]["error"].startswith("from: ")
    assert served.submitted == [SupportGiven(Support.RAID, "Ada"), Moderation(Measure.BAN, "Bo")]


def test_only_a_line_with_an_id_gets_a_second_answer(served):
    with bot_of(served) as bot:
        for line in ({"say": "one", "from": "Ada"}, {"say": "two", "from": "Ada", "id": 0}):
            bot.send(json.dumps(line))
        wait_for(lambda: len(served.submitted) == 2)
        for fate in (Fate.WAITING, Fate.LAPSED):
            served.deliver(*(LineFate(line.id, fate, 2) for line in served.submitted))
        answers = [receive(bot) for _ in range(3)]

    told = [(answer.get("id"), answer["ok"], answer["outcome"]) for answer in answers]
    assert told == [(None, True, "waiting"), (0, True, "waiting"), (0, False, "lapsed")]


def test_the_tab_shows_the_queue_as_text_with_skip_and_mute(served, page):
    line = ViewerLine("twitch:1", "ada", "<img src=x> hello", "<b>Ada</b>")
    served.deliver(ChatQueue(None, (line,), ("troll",), {"spam": 3}))
    open_console(page, served)
    page.get_by_role("button", name="Chat", exact=True).click()

    row = page.locator("li", has_text="<b>Ada</b> <img src=x> hello")
    row.get_by_role("button", name="Skip").click()
    row.get_by_role("button", name="Mute").click()
    page.get_by_role("button", name="Unmute").click()

    expect(page.get_by_text("3 spam")).to_be_visible()
    wait_for(lambda: len(served.submitted) == 3)
    assert served.submitted == [
        Moderation(Measure.SKIP, "twitch:1"),
        Moderation(Measure.MUTE, "ada"),
        Moderation(Measure.UNMUTE, "troll"),
    ]


def test_a_running_mien_answers_twitch_and_the_example_relay(tmp_path, monkeypatch):
    for variable in ("MIEN_TWITCH_TOKEN", "MIEN_INPUT_TOKEN"):
        monkeypatch.delenv(variable, raising=False)
    config, state = tmp_path / "mien.toml", tmp_path / "state"
    flags = ["--mic", "none", "--speaker", "none", "--llm", "none", "--json", "--state", state]
    with twitch_double() as twitch:
        config.write_text(f'[chat]\ntwitch_url = "{twitch.url}"')
        with running(tmp_path, "run", "--twitch", "Ada", "--config", config, *flags) as mien:
            wait_for(lambda: twitch.joined)
            deletion = "@login=cy;target-msg-id=1 :tmi.twitch.tv CLEARMSG #ada :Mien, are you there?"
            twitch.send(chat_line("cy", "Mien, are you there?"), deletion, chat_line("bo", "Thanks!", "2"))
            wait_for(lambda: mien.printed("turn"))
            relay = subprocess.run(
                [sys.executable, RELAY, f"{mien.url.replace('http', 'ws')}/input", state / "input.token"],
                input="Di: see example.com\nDi: Yes\n",
                capture_output=True,
                text=True,
                check=True,
            )
            wait_for(lambda: len(mien.printed("turn")) == 2)

    assert [(turn["viewer"], turn["heard"]) for turn in mien.printed("turn")] == [
        ("bo", "Thanks!"),
        ("di", "Yes"),
    ]
    assert [line.split()[:3] for line in relay.stdout.splitlines()] == [
        ["1", "link", "it"],
        ["2", "answered", "Di,"],
    ]
