"""Words to requests, with the real text model. The wording is synthetic."""

import random

import pytest

from mien.dialogue.reading.clauses import MAX_CLAUSES, clauses_of
from mien.dialogue.reading.reader import Reader
from mien.dialogue.reading.requests import MAX_REREAD_WORDS
from mien.language.words import plain_words
from mien.models.text.intents import WEIGHTS_FILE, IntentHead
from mien.models.text.reader import TextReader
from mien.signals import Act, Feedback, Intent, Link

CHATTER = "The cells looked a bit thin this morning and I am not sure that the new serum agrees with them. "


@pytest.fixture(scope="module")
def model(store):
    return TextReader(store)


@pytest.fixture(scope="module")
def read(model):
    return Reader(model).read


def intents(meaning):
    return [request.intent.value for request in meaning.requests]


def test_the_head_knows_every_intent_and_no_other():
    learned = {label.partition(":")[0] for label in IntentHead.load().labels} - {"none", "follow_up"}

    assert learned == {intent.value for intent in Intent} - {Intent.SKILL.value, Intent.REMEMBER.value}
    assert WEIGHTS_FILE.stat().st_size < 1_000_000


@pytest.mark.parametrize(
    ("text", "intent", "operation"),
    [
        ("gel's in, give me 40 minutes on that", "alert.set", "timer"),
        ("how long's the gel got", "alert.query", "remaining"),
        ("Pause the blot timer.", "alert.change", "pause"),
        ("显示所有明天上午的闹钟", "alert.query", "list"),
        ("what's 13,000 rpm in g", "convert", "spin"),
        ("please turn your volume up", "voice", "louder"),
        ("scrap that last one", "undo", ""),
        ("Purge everything you have on me", "forget", "everything"),
        ("Delete all of my personal data", "forget", "everything"),
        ("Delete all your memories of Friday", "forget", "about"),
        ("Wipe everything you've got on Marta", "forget", "about"),
        ("把昨天的记忆全部删掉", "forget", "about"),
        ("Stop challenging me", "rapport.forbid", "proactive_gentle_challenge"),
    ],
)
def test_a_request_has_an_intent_and_an_operation_and_states_nothing(read, text, intent, operation):
    meaning = read(text)

    assert [(one.intent.value, one.operation) for one in meaning.requests] == [(intent, operation)]
    assert not meaning.states


@pytest.mark.parametrize(
    "text",
    [
        "The Taq is in box 4",
        "I owe Emma 200 pounds",
        "My meeting is on Monday at 2",
        "How long do I spin the miniprep?",
        "I'm Norwegian",
        "后天要去医院复查",
        "Absolutely",
        "no",
        "stop",
        "?!",
        "I do n't know",
        "",
    ],
)
def test_other_talk_is_no_request(read, text):
    assert not read(text).requests


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (
            "make a note that lane 4 was overloaded and remind me at four to rerun it",
            {
                "note.take": "make a note that lane 4 was overloaded",
                "alert.set": "remind me at four to rerun it",
            },
        ),
        (
            "Cancel the gel timer. We're out of tips, put them on the order list.",
            {
                "alert.cancel": "Cancel the gel timer.",
                "list.change": "We're out of tips, put them on the order list.",
            },
        ),
        (
            "add tips and gloves to the list and then tell me the time",
            {"list.change": "add tips and gloves to the list", "clock": "tell me the time"},
        ),
        (
            "记一下样品变蓝了，然后定个十分钟的计时器",
            {"note.take": "记一下样品变蓝了", "alert.set": "定个十分钟的计时器"},
        ),
        (
            "把枪头加到采购清单，顺便告诉我现在几点",
            {"list.change": "把枪头加到采购清单", "clock": "告诉我现在几点"},
        ),
    ],
)
def test_each_request_in_a_breath_gets_its_own_words(read, text, parts):
    assert [(one.intent.value, one.words) for one in read(text).requests] == list(parts.items())


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("remind me to add salt and set the oven", "alert.set"),
        ("remind me at six to eat and read the protocol", "alert.set"),
        ("add tips and gloves to the list", "list.change"),
        ("Timer for 1 hour and 30 minutes for sample A", "alert.set"),
        ("Set a timer for half an hour and remind me to stir", "alert.set"),
        ("set a timer for ten, no, fifteen minutes", "alert.set"),
        ("定个十分钟，不对，十五分钟的计时器", "alert.set"),
        ("I need 50 mL of 70% ethanol, I've only got 95", "calculate"),
        ("how much NaCl for a litre and a half of point five molar", "calculate"),
        ("thanks, and what's the time", "clock"),
    ],
)
def test_one_request_stays_whole(read, text, intent):
    assert [(one.intent.value, one.words) for one in read(text).requests] == [(intent, text)]


def test_a_request_is_found_at_the_end_of_a_long_remark(read):
    (request,) = read(15 * CHATTER + "Set a timer for ten minutes.").requests

    assert (request.intent, request.words) == (Intent.ALERT_SET, "Set a timer for ten minutes.")


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("and for 250 mL?", Link.CONTINUES),
        ("那五百毫升呢", Link.CONTINUES),
        ("no sorry I meant KCl", Link.CORRECTS),
        ("actually make that colony 8 not 7", Link.CORRECTS),
    ],
)
def test_a_follow_up_is_a_link_and_neither_a_request_nor_a_complaint(read, text, link):
    meaning = read(text)

    assert (meaning.link, meaning.requests, meaning.feedback) == (link, (), Feedback.NONE)


@pytest.mark.parametrize(
    "text",
    [
        "Delete all my notes",
        "kill the timer",
        "nod your head twice",
        "shake your head again",
        "Take a note: that was wrong and useless",
        "I'd rather you didn't keep that",
        "请清除你对我的所有记忆",
        "what did you just ask",
        "You're talking too fast",
        "Take a note: this antibody is useless",
        "把所有闹钟都删了",
    ],
)
def test_a_blunt_request_is_no_complaint(read, text):
    meaning = read(text)

    assert meaning.requests
    assert (meaning.act, meaning.feedback) == (Act.NEUTRAL, Feedback.NONE)


def test_abuse_still_counts_beside_a_request(read):
    meaning = read("Cancel the timer, you useless idiot")

    assert (intents(meaning), meaning.feedback) == (["alert.cancel"], Feedback.NEGATIVE)


def test_an_emergency_leaves_no_request(read):
    meaning = read("Set a timer for five minutes, my colleague is not breathing")

    assert meaning.emergency
    assert not meaning.requests


def test_the_encoder_rereads_only_a_few_words_of_any_text(model, monkeypatch):
    encoded, intents_of = [], model.intents
    monkeypatch.setattr(model, "intents", lambda text: encoded.append(text) or intents_of(text))

    Reader(model).read(40 * "Set a timer for ten minutes and read my notes. ")

    assert 0 < sum(len(plain_words(text)) for text in encoded[1:]) <= MAX_REREAD_WORDS


def test_clauses_are_few_in_order_and_never_empty():
    chance = random.Random(0)
    pieces = [
        "and",
        "then",
        ",",
        ".",
        "?",
        "，",
        "。",
        "然后",
        "再",
        "tips",
        "1,000",
        "2.5",
        "计时",
        " ",
        " ",
        "\n",
    ]
    for _ in range(300):
        text = "".join(chance.choices(pieces, k=chance.randrange(200)))
        clauses = clauses_of(text)
        edges = [edge for clause in clauses for edge in (clause.start, clause.end)]

        assert len(clauses) <= MAX_CLAUSES
        assert edges == sorted(edges)
        assert all(any(map(str.isalnum, text[clause.start : clause.end])) for clause in clauses)
