"""The embedded model keeps to small talk."""

import pytest

from mien.signals import Act, AskModel, Claim, Heard, ModelClause, ModelEnded, Turn
from tests.mind.harness import Talk, reading


def replied(talk, meaning, *clauses):
    talk.wait(4)
    asked = len(talk.all(AskModel))
    talk.post(Heard(talk.now_s, "some words", meaning))
    for ask in talk.all(AskModel)[asked:]:
        for text, claim in clauses:
            talk.post(ModelClause(talk.now_s, ask.turn, text, claim))
        talk.post(ModelEnded(talk.now_s, ask.turn))
    return talk.all(Turn)[-1].reply


@pytest.mark.parametrize("kind", ["asks", "orders", "states"])
def test_talk_about_the_work_never_reaches_it_or_its_history(kind):
    talk = Talk(has_language_model=True)
    before = talk.mind.prompt_prefix()

    assert replied(talk, reading(needs_knowledge=True, **{kind: True}))
    assert not talk.all(AskModel)
    assert talk.mind.prompt_prefix() == before


def test_its_facts_advice_and_figures_are_dropped():
    clauses = (
        ("Add the waste to the acid.", Claim.OTHER),
        ("Try 5 mL.", Claim.CHAT),
        ("Have fun.", Claim.CHAT),
    )

    assert replied(Talk(has_language_model=True), reading(), *clauses) == "Have fun."


def test_it_repeats_no_sentence_even_in_part():
    talk = Talk(has_language_model=True)
    clauses = ("Oh well,", Claim.CHAT), ("that is how it goes.", Claim.CHAT)

    assert replied(talk, reading(), *clauses) == "Oh well, that is how it goes."
    assert "Oh well" not in replied(talk, reading(), *clauses)


def test_it_is_sorry_only_for_bad_news_and_never_sees_its_apology_again():
    talk = Talk(has_language_model=True)
    clauses = ("I am sorry about that.", Claim.CONDOLENCE), ("How wonderful.", Claim.CHEER)

    assert replied(talk, reading(valence=0.4), *clauses) == "How wonderful."
    assert replied(talk, reading(Act.INSULT), *clauses) == "I am sorry about that."
    assert all("sorry" not in message.text for message in talk.mind.prompt_prefix())


def test_it_never_sees_a_template_that_stood_in_for_its_reply():
    talk = Talk(has_language_model=True)

    template = replied(talk, reading(), ("Try 5 mL.", Claim.CHAT))

    assert template
    assert all(template not in message.text for message in talk.mind.prompt_prefix())
