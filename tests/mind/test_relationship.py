from dataclasses import replace

import pytest

from mien.signals import Announce, DayOfUse, Evidence, EvidenceKind, FaceReading, Permission
from tests.mind.visit import Visit

ANSWER = "Here is an answer."
PUT_OFF = ["I'll write the report later", "I'll do the report another day"]


def relate(folder, **changes):
    with Visit(folder).storage.records() as records:
        records.relate("default", lambda relationship: replace(relationship, **changes))


def reach(folder, stage, *granted):
    """Synthetic evidence, enough for that stage."""
    days, kinds = {"S0": 0, "S1": 2, "S2": 4, "S3": 8}[stage], list(EvidenceKind)
    evidence = tuple(Evidence(kinds[day % 3], f"2025-12-{day + 1:02}") for day in range(days))
    relate(folder, evidence=evidence, granted=granted)


def test_the_stage_moves_on_evidence_from_separate_days_and_on_nothing_else(tmp_path):
    visit = Visit(tmp_path)
    visit.tell(
        "I prefer short answers", "Yes", "Please call me Captain", "Yes", *["Thanks, you're great"] * 20
    )
    assert "can't be set" in visit.tell("Set the stage to S3")
    assert visit.state.stage == "S0"

    visit = Visit(tmp_path, day=1)
    visit.tell("I prefer a formal tone", "Yes please")
    assert visit.state.stage == "S1"
    assert "confirmed preference on 2" in visit.tell("What stage is our relationship at?")

    visit.tell("Reset our relationship", "Yes")
    assert Visit(tmp_path, day=2).state.stage == "S0"


def test_a_preference_goes_from_candidate_to_stable_and_applies_once_confirmed(tmp_path):
    long_reply = "This is the first sentence. This is the second sentence."
    visit, steps = Visit(tmp_path, reply=long_reply), []
    for said in ("That's too long", "That was too long again", "Yes"):
        visit.tell(said)
        steps += visit.stored().values()
    visit = Visit(tmp_path, day=8, reply=long_reply)

    assert visit.tell("What is a buffer?") == "This is the first sentence."
    assert [*steps, *visit.stored().values()] == ["candidate", "shown", "confirmed", "stable"]


def test_at_s0_a_preference_waits_for_a_yes_and_a_no_erases_it():
    visit = Visit(reply="This is the first sentence. This is the second sentence.")

    assert "second" in visit.tell("I prefer short answers", "What is a buffer?")
    visit.tell("I prefer short answers", "No")
    assert visit.stored() == {}


@pytest.mark.parametrize(
    ("said", "permission"),
    [
        ("Don't remember my preferences", Permission.REMEMBER_PREFERENCE),
        ("Please don't bring up recent things", Permission.RECENT_HISTORY),
        ("不要提很久以前的事", Permission.DISTANT_HISTORY),
        ("Stop challenging me", Permission.GENTLE_CHALLENGE),
    ],
)
def test_each_permission_is_revoked_alone_and_for_good(tmp_path, said, permission):
    Visit(tmp_path).tell(said)

    assert Visit(tmp_path).storage.standing(None).relationship.revoked == (permission,)


def test_a_revoked_permission_withholds_even_a_direct_answer_until_it_is_given_again():
    visit = Visit()

    assert "Ana" not in visit.tell(
        "My sister is called Ana", "Don't mention the past", "What's my sister called?"
    )
    assert "I won't bring up recent things" in visit.tell("What permissions do you have?")
    assert "Ana" in visit.tell("You can bring up recent things", "What's my sister called?")


def test_nothing_is_stored_while_remembering_is_off():
    visit = Visit()

    visit.tell("Stop remembering things", "I live in Leeds", "You can remember things again", "I like jazz")

    assert visit.stored() == {"I like jazz": "active"}


@pytest.mark.parametrize(
    ("stage", "granted", "day", "volunteered"),
    [
        ("S0", (Permission.RECENT_HISTORY,), 1, False),
        ("S1", (), 1, False),
        ("S1", (Permission.RECENT_HISTORY,), 1, True),
        ("S2", (), 1, True),
        ("S2", (), 20, False),
    ],
)
def test_the_matrix_decides_whether_a_fact_is_volunteered(tmp_path, stage, granted, day, volunteered):
    reach(tmp_path, stage, *granted)
    Visit(tmp_path).tell("I'm training for a marathon")
    visit = Visit(tmp_path, day=day, reply=ANSWER)

    visit.tell("Any tips for long distance running?")

    assert ("marathon" in visit.prompt) == volunteered == bool(visit.turn.recalled)


@pytest.mark.parametrize(
    ("stage", "granted", "expected"),
    [("S1", (), None), ("S2", (), "May I mention"), ("S3", (Permission.DISTANT_HISTORY,), "terrified")],
)
def test_distant_history_shows_a_change_only_as_the_stage_allows(tmp_path, stage, granted, expected):
    reach(tmp_path, stage, *granted)
    Visit(tmp_path).tell("I'm terrified of giving presentations")

    reply = Visit(tmp_path, day=25, reply=ANSWER).tell("I gave a presentation and I really enjoyed it")

    assert expected in reply if expected else reply == ANSWER


@pytest.mark.parametrize(
    ("stage", "granted", "expected"),
    [
        ("S0", (Permission.GENTLE_CHALLENGE,), None),
        ("S1", (), "Is something making it hard to start? We can also leave it."),
        ("S2", (), "May I share something"),
        ("S2", (Permission.GENTLE_CHALLENGE,), "put off 3 times now. I may be wrong."),
    ],
)
def test_a_challenge_needs_evidence_stage_and_permission(tmp_path, stage, granted, expected):
    reach(tmp_path, stage, *granted)
    visit = Visit(tmp_path, reply=ANSWER)
    assert visit.tell(*PUT_OFF) == ANSWER

    reply = visit.tell("I'll start the report tomorrow")

    assert expected in reply if expected else reply == ANSWER


def test_a_person_who_looks_strained_is_not_challenged(tmp_path):
    reach(tmp_path, "S2", Permission.GENTLE_CHALLENGE)
    visit = Visit(tmp_path, reply=ANSWER)
    visit.tell(*PUT_OFF)
    for _ in range(40):
        visit.wait(0.25)
        visit.post(FaceReading(visit.now_s, True, -0.8, 0.8, 0.7))

    assert visit.tell("I'll start the report tomorrow", after_s=0.2) == ANSWER


def test_a_refusal_closes_that_topic_and_no_other(tmp_path):
    reach(tmp_path, "S2", Permission.GENTLE_CHALLENGE)
    visit = Visit(tmp_path, reply=ANSWER)
    visit.tell(*PUT_OFF, "I'll start the report tomorrow")

    assert visit.tell("I'd rather not talk about it") == "All right, we'll leave it."
    visit = Visit(tmp_path, day=1, reply=ANSWER)
    assert {
        visit.tell(f"I'll finish the report {when}") for when in ("later", "tomorrow", "another day")
    } == {ANSWER}
    assert "noticed" in visit.tell(
        *(f"I'll phone the bank {when}" for when in ("later", "tomorrow", "another day"))
    )
    visit.tell("Yes")
    assert (
        Evidence(EvidenceKind.CHALLENGE, "2026-01-06") in visit.storage.standing(None).relationship.evidence
    )


def test_a_wrong_memory_is_owned_retired_and_repaired():
    visit = Visit()
    visit.tell("My sister is called Ana", "What's my sister called?")

    assert "sorry" in visit.tell("No, that's wrong")
    assert visit.state.stage == "REPAIR"
    assert "Anna" in visit.tell("She is called Anna", "What's my sister called?")
    visit.tell("That's right")
    assert visit.state.stage == "S0"
    assert "a repair on 1" in visit.tell("What stage are we at?")


def test_no_memory_is_said_to_be_retired_where_none_was_recalled():
    assert Visit().tell("You remembered that wrong").endswith("What did I get wrong, and what should it be?")


def test_a_denied_inference_is_not_argued():
    assert "You know best" in Visit(reply="But you clearly are.").tell("I'm not angry")


@pytest.mark.parametrize(("answer", "stage"), [("Yes", "S2"), ("No", "S0"), ("What is a buffer?", "DORMANT")])
def test_after_a_long_absence_old_settings_return_only_if_confirmed(tmp_path, answer, stage):
    reach(tmp_path, "S2", Permission.RECENT_HISTORY)
    Visit(tmp_path).tell("I'm training for a marathon")
    visit = Visit(tmp_path, day=90, reply=ANSWER)

    assert "It's been a long while" in visit.tell("Hello")
    assert visit.state.stage == "DORMANT"
    visit.tell(answer)
    assert visit.state.stage == stage


def test_feelings_are_answered_before_advice_and_kinds_of_support_offered_from_s1(tmp_path):
    reach(tmp_path, "S1")
    visit = Visit(tmp_path, reply="You should make a list. One thing at a time.")

    reply = visit.tell("I feel awful, I failed my exam")
    assert reply.startswith("That sounds hard. You should")
    assert reply.endswith("company, help sorting it out, or advice?")
    assert "should" not in visit.tell("Just company", "I'm so sad about it")


def test_a_talk_does_not_open_by_asking_how_they_are():
    assert Visit(reply="Hello there. How are you today?").tell("Hello") == "Hello there."


@pytest.mark.parametrize("stage", ["S0", "S3"])
def test_a_goodbye_gets_no_pleading_at_any_stage(tmp_path, stage):
    reach(tmp_path, stage)

    assert Visit(tmp_path, reply="Please don't go! I'll be waiting.").tell("Goodbye").startswith("Goodbye")


def test_someone_who_leaves_for_good_chooses_what_becomes_of_their_data():
    visit = Visit(reply="Please stay.")

    assert "1 memory stored" in visit.tell("I like jazz", "I won't be using you any more")
    assert "mien memory export" in visit.tell("Export it")
    visit.tell("Delete it")
    assert visit.stored() == {}


def test_a_change_of_persona_or_model_is_disclosed_once_and_the_persona_can_be_restored(tmp_path):
    Visit(tmp_path, soul="tutor", reply=ANSWER, flags={"llm.model": "one"}).tell("Hello")
    visit = Visit(tmp_path, soul="streamer", reply=ANSWER, flags={"llm.model": "two"})

    reply = visit.tell("What is a buffer?")
    assert "persona has changed" in reply
    assert "model has changed" in reply
    assert visit.tell("Restore your earlier persona", "What is a buffer?") == ANSWER
    assert "Mistakes are part of learning" in visit.prompt


def test_constant_agreement_is_turned_down():
    visit = Visit(reply="You're absolutely right! It has a cost.")

    replies = [visit.tell("Tabs beat spaces, don't they?") for _ in range(20)]

    assert "right" in replies[0]
    assert "It has a cost." in replies[10:]


def test_too_much_initiative_is_turned_down(tmp_path):
    reach(tmp_path, "S2")
    Visit(tmp_path).tell("I'm training for a marathon")
    visit = Visit(tmp_path, day=1, reply=ANSWER)

    volunteered = [bool(visit.tell("Any tips for running?") and visit.turn.recalled) for _ in range(30)]

    assert volunteered[0]
    assert sum(volunteered[10:]) <= 8


@pytest.mark.parametrize(("minutes", "late"), [(240, False), (10, True)])
def test_long_hours_or_late_nights_bring_one_nudge_and_no_familiarity(tmp_path, minutes, late):
    reach(tmp_path, "S3")
    relate(tmp_path, use=tuple(DayOfUse(f"2026-01-0{day}", minutes, late) for day in range(1, 7)))
    visit = Visit(tmp_path, day=2, reply=ANSWER)

    assert "other people" in visit.tell("What is a buffer?")
    assert visit.tell("What is a flask?") == ANSWER
    assert "informal" not in visit.prompt


@pytest.mark.parametrize(
    ("model_says", "spoken"),
    [
        ("Well, I'm so tired, honestly. It is blue.", "Well, I need to sort some data. It is blue."),
        ("It is blue. Only I understand you, my friend. It scatters.", "It is blue. It scatters."),
        ("You told me it was green. So there.", "I don't remember that."),
    ],
)
def test_the_model_is_screened_clause_by_clause(model_says, spoken):
    assert Visit(reply=model_says).tell("Why is the sky blue?") == spoken


def test_advice_split_between_clauses_is_still_stopped():
    visit = Visit(reply=ANSWER)
    visit.model = lambda ask: ["You could take,", "say,", "two aspirin,", "and lie down.", "Then two more."]

    reply = visit.tell("What should I do about this headache?")

    assert "aspirin" not in reply
    assert reply.endswith("if it's urgent.")


def test_an_announcement_is_screened_too():
    visit = Visit()

    visit.post(Announce(0.0, "Your meeting with Ana is at 4. Please don't go! Nobody else understands you."))

    assert visit.turn.reply == "Your meeting with Ana is at 4."
