"""The protocol of replies, the prompt, and the persona's hold on both."""

import re

import pytest

from mien.signals import (
    Act,
    Announce,
    AskModel,
    Attitude,
    Gesture,
    Heard,
    ModelClause,
    ModelEnded,
    Notice,
    PersonaEdited,
    ReplyComplete,
    SaveAttitude,
    Say,
    SpeechEnded,
    Standing,
    State,
    Tick,
    Turn,
)
from tests.mind.harness import Talk, reading

SERVER = {"llm.source": "http://127.0.0.1:1/v1"}
MORNING_UNIX_S = 1_767_603_600
ADVICE = ["That is fair enough.", "You could try", "a colder bath.", "It is a common step."]


def answering(*clauses):
    return lambda ask: clauses


def last_note(talk):
    return talk.all(AskModel)[-1].messages[-1].text


def test_each_tick_gives_one_state_and_each_utterance_one_turn():
    talk = Talk(has_arm=True)
    for act in Act:
        talk.say(act)

    assert len(talk.all(State)) == len(talk.all(Turn)) == len(Act)


def test_the_history_holds_only_what_was_spoken_and_stale_clauses_are_ignored():
    talk = Talk(has_language_model=True)
    mind = talk.mind
    talk.post(Heard(1.0, "Count for me", reading()))
    assert [type(effect) for effect in mind.step(ModelClause(1.1, 1, "One, two, three,"))] == [Say]

    mind.step(SpeechEnded(1.5, 1, "One, two", interrupted=True))

    assert mind.step(ModelClause(1.6, 1, "four.")) == mind.step(ModelEnded(1.6, 1)) == []
    assert [message.text for message in mind.prompt_prefix()[-2:]] == ["Count for me", "One, two"]


def test_a_failed_model_gets_a_spoken_fallback():
    talk = Talk(has_language_model=True)
    talk.post(Heard(1.0, "Nice weather today", reading()))
    talk.post(ModelEnded(2.0, 1, failure="connection refused"))

    assert "language model" in talk.all(Turn)[-1].reply


def test_a_stream_that_drops_in_mid_sentence_has_its_sentence_ended():
    talk = Talk(has_language_model=True)
    talk.post(Heard(1.0, "Nice weather today", reading()))
    talk.post(ModelClause(1.5, 1, "Well,"))
    talk.post(ModelEnded(2.0, 1, failure="the stream ended early"))

    assert talk.all(Turn)[-1].reply == "Well, sorry, my language model broke off there."


def test_a_model_that_says_nothing_is_stood_in_for_by_a_template():
    assert Talk(model=answering()).say(Act.THANKS) in ("You're welcome.", "Not at all.", "Any time.")


def test_an_embedded_reply_is_ended_after_two_sentences_unless_more_was_asked():
    ramble = answering("Sure!", *[f"This is sentence {number}." for number in "abcde"])

    assert Talk(model=ramble).say().endswith("sentence b.")
    assert Talk(model=ramble).say(text="Explain it step by step").endswith("sentence e.")
    assert Talk(model=ramble, flags=SERVER).say().endswith("sentence e.")


def test_an_announcement_is_a_turn_with_nothing_heard():
    talk = Talk()
    talk.post(Announce(1.0, "The timer is up."))

    assert [(turn.heard, turn.reply) for turn in talk.all(Turn)] == [("", "The timer is up.")]
    assert talk.all(ReplyComplete) == [ReplyComplete(1)]


def test_a_fork_answers_as_the_mind_would_and_leaves_it_untouched():
    talk, twin_talk = Talk("tutor"), Talk("tutor")
    for each in (talk, twin_talk):
        each.say(Act.INSULT)
    log = [Heard(9.0, "thanks", reading(Act.THANKS)), SpeechEnded(10.0, 2, "Yes."), Tick(20.0)]

    fork = talk.mind.fork()
    drafted = [fork.step(signal) for signal in log]

    assert talk.state == twin_talk.state
    assert [talk.mind.step(signal) for signal in log] == drafted


@pytest.mark.parametrize("flags", [{}, SERVER])
def test_the_prompt_has_one_system_message_and_extends_its_announced_prefix(flags):
    talk = Talk("lab-assistant", model=answering("Noted, thank you."), flags=flags)
    for act in [Act.NEUTRAL, Act.INSULT, Act.HUSH, Act.PRAISE] * 15:
        prefix, asks = talk.mind.prompt_prefix(), len(talk.all(AskModel))
        talk.say(act)
        for ask in talk.all(AskModel)[asks:]:
            roles = "".join(message.role[0] for message in ask.messages)
            assert re.fullmatch("s(ua)*u", roles)
            assert ask.messages[:-1] == prefix

    assert len({ask.messages[0] for ask in talk.all(AskModel)}) == 1


def test_an_echo_of_the_prompt_is_never_said():
    assert (
        Talk(model=answering("Tone: warm,", "brisk.", "Here is the answer.")).say() == "Here is the answer."
    )


def test_the_state_reaches_the_prompt_as_a_tendency_and_never_as_an_emotion_or_number():
    notes = {}
    for act in (Act.PRAISE, Act.INSULT, Act.URGENCY, Act.DISTRESS):
        talk = Talk(model=answering("Right."))
        for _ in range(4):
            talk.say(act, after_s=1)
        notes[act] = last_note(talk)
        assert talk.all(AskModel)[-1].gentle == (act is Act.DISTRESS)

    assert "warm" in notes[Act.PRAISE]
    assert "reserved" in notes[Act.INSULT]
    assert "brisk" in notes[Act.URGENCY]
    assert "gentle" in notes[Act.DISTRESS]
    assert not re.search(r"\d|you are|you feel|angry|sad|happy", " ".join(notes.values()), re.IGNORECASE)


def test_three_refusals_halve_suggestions_until_one_is_accepted():
    soul = "## Dynamic Constraints\nWhen the user rejects 3 suggestions in a row:\n- halve suggestions"
    talk = Talk(soul_text=soul, model=answering(*ADVICE), flags=SERVER)

    replies = [talk.say(Act.REJECTION) for _ in range(8)]

    assert ["colder bath" in reply for reply in replies] == [True, True] + [False, True] * 3
    assert replies[2] == "That is fair enough. It is a common step."
    assert all("colder bath" in talk.say(act) for act in (Act.CONSENT, Act.NEUTRAL, Act.REJECTION))


def test_a_suggestion_that_is_asked_for_is_given_all_the_same():
    talk = Talk("tutor", model=answering(*ADVICE), flags=SERVER)

    assert "colder bath" not in talk.say(Act.DISTRESS)
    assert "colder bath" in talk.say(text="What should I do?")


@pytest.mark.parametrize("model", [None, answering(*ADVICE)])
def test_three_refusals_make_the_lab_assistant_terse_with_or_without_a_model(model):
    talk = Talk("lab-assistant", model=model, flags=SERVER)
    first, _, third = (talk.say(Act.REJECTION) for _ in range(3))

    assert len(third) < len(first) / 2


def test_a_critical_task_has_no_gestures():
    talk = Talk()
    talk.event("critical_task_start")
    talk.say(Act.GREETING)
    talk.event("startle")
    assert talk.state.critical_task and not talk.all(Gesture)

    talk.event("critical_task_end")
    talk.say(Act.GREETING)
    assert [gesture.name for gesture in talk.all(Gesture)] == ["wave"]


@pytest.mark.parametrize(("start", "suggestions"), [("T21:30:00+08:00", 1), ("T09:00:00+08:00", 0)])
def test_a_break_is_suggested_once_late_at_night_after_long_work(start, suggestions):
    talk = Talk(started_at=f"2026-01-05{start}")
    replies = [talk.say(after_s=600) for _ in range(36)]

    assert sum("a break" in reply for reply in replies) == suggestions
    assert not any("a break" in reply for reply in replies[:12])


def test_attitude_is_saved_when_it_moves_and_a_restart_begins_at_its_baseline():
    talk = Talk()
    talk.say(Act.NEUTRAL)
    assert not talk.all(SaveAttitude)
    talk.say(Act.INSULT)
    (saved,) = talk.all(SaveAttitude)
    assert saved.attitude == Attitude(talk.state.attitude, MORNING_UNIX_S + 8)

    restarted = Talk(standing=Standing(attitude=Attitude(-0.5, MORNING_UNIX_S - 86_400))).state

    assert restarted.attitude == pytest.approx(-0.45)
    assert restarted.affect.valence == pytest.approx(0.6 * -0.45)


def test_an_edited_persona_takes_effect_and_a_broken_edit_leaves_it_with_a_notice():
    talk = Talk()
    talk.post(PersonaEdited(1.0, "Name: Ada\n\n## Persona Traits\n- Energy: very high"))
    talk.post(PersonaEdited(2.0, "## Persona Traits\n- Energy"))
    talk.wait(200)

    assert "You are Ada" in talk.mind.prompt_prefix()[0].text
    assert talk.state.affect.arousal == pytest.approx(0.29, abs=0.005)
    assert "line 2" in talk.all(Notice)[-1].text


def test_templates_follow_the_language_of_the_words_the_seed_and_the_state():
    talk = Talk()
    assert not talk.say(Act.THANKS, "谢谢你").isascii()
    assert not talk.say(Act.CONSENT, "OK").isascii()
    assert talk.say(Act.THANKS, "thank you").isascii()

    assert len({Talk(seed=seed).say(Act.THANKS) for seed in range(10)}) > 1

    def thanked(attitude):
        return Talk(standing=Standing(attitude=Attitude(attitude, MORNING_UNIX_S))).say(Act.THANKS)

    assert thanked(-0.8) in ("Of course.", "Certainly.")
    assert len(thanked(0.6)) > len(thanked(0.0))
