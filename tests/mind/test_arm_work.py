"""The mind's side of the arm's work. The test gives the readings, and plays the arm by its reports."""

import pytest

from mien.dialogue.reading.arguments import arguments_of
from mien.dialogue.reading.fragments import read_fragment
from mien.signals import (
    Act,
    ArmAction,
    ArmCommand,
    ArmMode,
    ArmOperation,
    ArmOutcome,
    ArmProgress,
    ArmReason,
    ArmRequest,
    ArmStage,
    ArmStatus,
    Emergency,
    Heard,
    Intent,
    ReplyComplete,
    Request,
    Reset,
    Sign,
    SpeechEnded,
    TaughtKind,
    Trip,
    TripCause,
    Turn,
)
from tests.mind.harness import Talk, reading

TAUGHT = {"places": ("centrifuge", "rack 1", "rack 2", "冰箱"), "motions": ("handover", "cube_move")}


class ArmTalk(Talk):
    def __init__(self, has_arm=True):
        super().__init__(has_arm=has_arm)
        self.status()

    @property
    def sent(self):
        return [(one.action.value, one.name) for one in self.all(ArmCommand)]

    @property
    def outcomes(self):
        return [one.outcome.value for turn in self.all(Turn) for one in turn.receipts]

    def status(self, mode=ArmMode.POSTURE, gripping=False):
        self.post(ArmStatus(self.now_s, mode, gripping, **TAUGHT))

    def heard(self, text, operation=None, confidence=1.0, intent=Intent.ARM, echo=False, **fields):
        arguments = arguments_of(text, intent, operation)
        requests = (Request(intent, operation, confidence, text, arguments),) if operation else ()
        meaning = reading(requests=requests, fragment=read_fragment(text), **fields)
        return Heard(self.now_s, text, meaning, over_own_voice=echo)

    def tell(self, *words, **fields):
        self.wait(2)
        self.post(self.heard(*words, **fields))
        return self.all(Turn)[-1].reply

    def begin_to_answer(self, *words):
        """Gives the turn, whose speech has not ended."""
        effects = self.mind.step(self.heard(*words))
        effects += self.mind.step(*self.storage.serve(effects[-1]))
        assert not any(isinstance(effect, ArmCommand) for effect in effects)
        return next(effect.turn for effect in effects if isinstance(effect, ReplyComplete))

    def report(self, stage, reason=None, **fields):
        command, turns = self.all(ArmCommand)[-1], len(self.all(Turn))
        self.post(ArmProgress(self.now_s, command.id, command.action, stage, reason=reason, **fields))
        self.wait(0.1)
        return " ".join(turn.reply for turn in self.all(Turn)[turns:])

    def go_limp(self):
        self.tell("Let me teach you the pour.", "teach")
        self.report(ArmStage.FINISHED)
        return self.report(ArmStage.BEGAN)


@pytest.fixture
def talk():
    return ArmTalk()


@pytest.mark.parametrize(
    ("words", "operation", "sent"),
    [
        ("Point at the Centrifuge for Jo, please.", "point", ("point", "centrifuge")),
        ("My hands are full, point to rack two", "point", ("point", "rack 2")),
        ("请指一下冰箱在哪", "point", ("point", "冰箱")),
        ("Do the hand over again.", "perform", ("play", "handover")),
        ("run the cube move", "perform", ("play", "cube_move")),
        ("Hold this tube.", "hold", ("grip", "")),
        ("Let me have it.", "give", ("release", "")),
        ("Park.", "park", ("park", "")),
    ],
)
def test_work_is_a_critical_task_and_is_done_only_once_the_arm_says_so(talk, words, operation, sent):
    talk.tell(words, operation)
    assert (talk.sent, talk.outcomes, talk.state.critical_task) == ([sent], ["begun"], True)
    assert talk.report(ArmStage.BEGAN) == ""

    assert talk.report(ArmStage.FINISHED)
    assert (talk.outcomes, talk.state.critical_task) == (["begun", "done"], False)


@pytest.mark.parametrize(
    ("spoken", "interrupted", "moves"),
    [("All of it.", False, True), ("All", True, False), ("", False, False)],
)
def test_motion_waits_for_the_whole_announcement(talk, spoken, interrupted, moves):
    turn = talk.begin_to_answer("Park.", "park")
    talk.wait(5)
    assert not talk.sent

    talk.post(SpeechEnded(talk.now_s, turn, spoken, interrupted))
    talk.wait(1)
    assert (bool(talk.sent), "failed" in talk.outcomes) == (moves, not moves)


def test_neither_a_waiting_command_nor_a_question_survives_a_stop(talk):
    turn = talk.begin_to_answer("Park.", "park")
    talk.mind.step(Trip(talk.now_s, TripCause.STOP, "console"))
    talk.post(Reset(talk.now_s))
    talk.post(SpeechEnded(talk.now_s, turn, "All of it."))
    assert "Shall I" in talk.tell("park", "park", confidence=0.6)
    talk.post(Trip(talk.now_s, TripCause.STOP, "console"))
    assert "paused" in talk.tell("Park.", "park")
    talk.post(Reset(talk.now_s))
    talk.tell("Yes.", answer=True)

    assert not talk.sent


@pytest.mark.parametrize("reason", ArmReason)
@pytest.mark.parametrize(("words", "denial"), [("Hold this.", "couldn't"), ("拿着这个", "没能")])
def test_every_failure_is_owned_up_to(talk, reason, words, denial):
    talk.tell(words, "hold")

    assert denial in talk.report(ArmStage.FAILED, reason)
    assert (talk.outcomes, talk.state.critical_task) == (["begun", "failed"], False)


def test_a_stop_in_mid_motion_is_told_once_and_before_the_question_of_a_restart(talk):
    talk.tell("Do the handover.", "perform")

    assert talk.tell("Let go!", act=Act.STOP).startswith("I couldn't do handover.")
    assert talk.report(ArmStage.FAILED, ArmReason.STOPPED) == ""


def test_what_is_not_surely_a_taught_name_is_never_guessed(talk):
    assert "let me show you" in talk.tell("Point at the autoclave.", "point")
    assert "Shall I point at centrifuge?" in talk.tell("Point at the big centrifuge.", "point")
    talk.tell("No.", answer=False)
    assert "rack 1 or rack 2" in talk.tell("Point at the rack.", "point")
    assert not talk.sent

    talk.tell("Rack one.")
    assert talk.sent == [("point", "rack 1")]


def test_only_the_very_next_turn_confirms_and_no_echo_does(talk):
    talk.tell("park", "park", confidence=0.6)
    talk.tell("The gel looks fine.")
    talk.tell("Yes.", answer=True)
    talk.tell("Park.", "park", echo=True)
    talk.tell("Yes.", answer=True, echo=True)
    assert not talk.sent

    talk.tell("Yes.", answer=True)
    assert talk.sent == [("park", "")]


def test_the_arm_parks_and_warns_before_it_goes_limp(talk):
    assert "call it" in talk.tell("Let me show you.", "teach")
    assert not talk.sent
    talk.tell("Call it the lid lift.")
    talk.post(ArmProgress(talk.now_s, 1, ArmAction.PARK, ArmStage.FINISHED))
    assert talk.sent == [("park", "lid lift")]

    talk.wait(0.1)
    warning, command = (talk.effects.index(talk.all(kind)[-1]) for kind in (Turn, ArmCommand))
    assert "about to go limp" in talk.all(Turn)[-1].reply
    assert (talk.sent[-1], warning < command) == (("teach", "lid lift"), True)
    assert "is limp" in talk.report(ArmStage.BEGAN)

    talk.tell("That's it.", signs=(Sign.FINISHED,))
    assert talk.sent[-1] == ("keep", "lid lift")
    assert "kept the place lid lift" in talk.report(ArmStage.FINISHED, kind=TaughtKind.PLACE)


def test_showing_something_that_may_not_be_for_the_arm_is_asked_about(talk):
    assert "Shall I" in talk.tell("Let me show you the gel.", "teach")
    assert not talk.sent


def test_a_lesson_ends_by_done_or_never_mind_or_a_stop():
    done, dropped, stopped = ArmTalk(), ArmTalk(), ArmTalk()
    for talk in (done, dropped, stopped):
        talk.go_limp()

    done.tell("Done.", "next", intent=Intent.PROTOCOL)
    assert "the table" in done.report(ArmStage.FAILED, ArmReason.OBSTACLE, detail="the table")
    dropped.tell("Never mind.", withdraws=True)
    assert (done.sent[-1][0], dropped.sent[-1][0]) == ("keep", "cancel")
    assert "still limp" in stopped.tell("Stop!", act=Act.STOP)


def test_a_call_for_help_ends_the_work(talk):
    talk.tell("Do the handover.", "perform")
    talk.tell("I cut myself!", emergency=Emergency.BLEEDING)

    assert talk.sent[-1][0] == "cancel"


def test_nothing_is_announced_that_the_arm_cannot_do():
    without, taken, holding, busy = ArmTalk(has_arm=False), ArmTalk(), ArmTalk(), ArmTalk()
    taken.status(ArmMode.CLIENT)
    holding.status(gripping=True)
    busy.tell("Park.", "park")

    for talk, why in ((without, "no arm"), (taken, "program"), (holding, "holding"), (busy, "busy")):
        assert why in talk.tell("Hold this.", "hold")
        assert (talk.outcomes[-1], ("grip", "") in talk.sent) == ("refused", False)
    assert taken.state.critical_task


def test_forgetting_needs_a_yes_and_a_no_leaves_it_to_memory(talk):
    assert "Shall I" in talk.tell("Forget the handover.", "about", intent=Intent.FORGET)
    talk.tell("No.", answer=False)
    assert (talk.sent, talk.all(Turn)[-1].receipts[-1].intent) == ([], Intent.FORGET)

    talk.tell("Forget the demo.", "forget")
    assert talk.all(Turn)[-1].receipts[-1].intent is Intent.FORGET

    talk.tell("Delete the handover move.", "forget")
    talk.tell("Yes.", answer=True)
    assert talk.sent == [("forget", "handover")]


def test_an_agents_request_ends_in_one_outcome_and_cannot_confirm_itself(talk):
    for _ in range(2):
        talk.post(ArmRequest(talk.now_s, ArmOperation.FORGET, "handover"))
    talk.post(ArmRequest(talk.now_s, ArmOperation.POINT, "centrifuge"))
    talk.report(ArmStage.FINISHED)

    assert talk.sent == [("point", "centrifuge")]
    ends = [(one.turn, one.receipt.outcome.value) for one in talk.all(ArmOutcome)]
    assert ends == [(1, "asked"), (2, "asked"), (3, "done")]


def test_an_order_in_the_form_of_a_question_is_asked_about_if_it_names_a_motion():
    talk = ArmTalk()

    assert "Shall I" not in talk.tell("Where is the centrifuge?", asks=True)
    assert (talk.tell("Do the handover", asks=True), talk.sent) == ("Shall I do handover?", [])


def test_a_name_that_is_given_as_one_is_asked_about_though_it_reads_as_another_request():
    talk = ArmTalk()
    talk.tell("Let me teach you a move", "teach")

    assert talk.tell("call it stir", "list", intent=Intent.ALERT_QUERY).startswith("Shall I learn")
    assert talk.sent == []
