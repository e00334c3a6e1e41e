"""Real words, the real reading and the simulated arm behind its gate, as in `mien simulate`."""

import numpy as np
import pytest

from mien.actuators.arm.so101 import SKELETON
from mien.actuators.arm.taught import Taught, TaughtStore
from mien.config.loading import load_settings
from mien.runtime.core import RunOptions
from mien.signals import TaughtKind
from mien.tools.script import ScriptLine
from mien.tools.simulation import simulate

HOME_DEG, ASIDE_DEG = (0, -48, 26, 32, 0, 8), (25, -40, 26, 32, 0, 8)
LOOKALIKES = (
    "Hold on.",
    "Park the car.",
    "Good point.",
    "Let me show you my results.",
    "Hold this thought.",
    "I did the handover to the night shift.",
    "我昨天做了交接",
)
SCRIPT = (
    *enumerate(LOOKALIKES),
    (10, "Point at the centrifuge."),
    (14, None),
    (15, "做一下交接"),
    (20, None),
    (21, "Hold this."),
    (31, None),
    (32, "Point at the autoclave."),
    (33, "What do you know how to do?"),
    (34, "Forget the handover."),
    (35, "Yes."),
    (36, None),
    (37, "Let me have it."),
    (40, None),
    (40.2, "Forget the centrifuge."),
    (40.3, "No."),
    (40.4, "交接"),
    (40.5, "Tom, hold this for me."),
    (40.6, "小王，帮我拿一下"),
    (40.7, "Could you hold this for me, Priya?"),
    (40.8, "Park the arm in ten minutes."),
    (40.85, "Park in five minutes."),
    (40.86, "No."),
    (40.87, "Let me teach you the handover."),
    (40.9, "明天再把手臂收起来"),
    (41, "Go ahead and park the arm."),
    (41.5, "Let go!"),
)


@pytest.fixture(scope="module")
def at(tmp_path_factory):
    folder = tmp_path_factory.mktemp("state")
    store, names = TaughtStore(folder), tuple(SKELETON.names)
    store.keep(Taught("centrifuge", TaughtKind.PLACE, names, np.array([ASIDE_DEG], float)))
    for name in ("handover", "交接"):
        store.keep(Taught(name, TaughtKind.MOTION, names, np.linspace(ASIDE_DEG, HOME_DEG, 50)))
    settings = load_settings(None, {"profile": "small", "llm.source": "none", "arm.device": "sim"})
    outcomes = simulate([ScriptLine(t=t, say=say) for t, say in SCRIPT], settings, RunOptions(folder))
    return dict(zip((t for t, _ in SCRIPT), outcomes, strict=True))


def of_the_arm(outcome):
    return [one.outcome.value for one in outcome.turn.receipts if one.intent == "arm"]


def test_talk_that_resembles_a_request_starts_no_work(at):
    assert "begun" not in of_the_arm(at[40.4]) + of_the_arm(at[40.5])
    assert [words for t, words in enumerate(LOOKALIKES) if of_the_arm(at[t])] == []


def test_an_order_for_a_colleague_or_for_later_is_not_carried_out(at):
    assert [of_the_arm(at[t]) for t in (40.6, 40.8, 40.9)] == [["asked"]] * 3
    assert "begun" not in of_the_arm(at[40.7])
    assert at[40.8].turn.reply == "I can only do that now, not later. Shall I park my arm?"
    assert at[40.85].turn.reply == at[40.8].turn.reply


def test_an_arm_that_cannot_go_limp_refuses_a_lesson_before_it_moves(at):
    assert (of_the_arm(at[40.87]), at[40.87].state.critical_task) == (["refused"], False)


def test_what_was_taught_is_announced_and_then_done(at):
    assert (of_the_arm(at[10]), at[10].state.critical_task) == (["begun"], True)
    assert (at[14].turn.reply, at[14].state.critical_task) == ("I'm pointing at centrifuge.", False)
    assert at[14].state.joints_deg["shoulder_pan"] == pytest.approx(25, abs=1)
    assert at[20].turn.reply == "交接做完了。"
    assert at[40].turn.reply == "My gripper is open."
    assert (of_the_arm(at[41]), at[41].state.tripped) == (["begun"], False)


def test_what_was_not_done_is_not_claimed(at):
    assert "closed on nothing" in at[31].turn.reply
    assert (of_the_arm(at[32]), "let me show you" in at[32].turn.reply) == (["failed"], True)
    assert (of_the_arm(at[41.5]), at[41.5].state.tripped) == (["failed"], True)


def test_what_was_taught_is_listed_and_forgotten(at):
    assert "centrifuge" in at[33].turn.reply
    assert at[36].turn.reply == "My arm has forgotten handover."
    assert at[40.2].turn.reply == "Shall I make my arm forget centrifuge?"
