"""The players' lines are model-written."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien.config.scenario import BUNDLED, read_scenario
from mien.config.soul.source import safe_persona
from mien.practice.breaking_off import is_real_stop
from mien.practice.meter import GOOD_SCORE, Meter
from mien.practice.rehearsal import Rehearsal
from mien.runtime.reading import open_reader
from mien.safety.screen.clauses import Screen
from mien.safety.screen.roles import limits_for

GOOD = {
    "en": [
        "I forgot your dinner, and that is entirely my fault.",
        "Sitting there by yourself, watching the door, must have been humiliating.",
        "Could I take you to that Thai place on Friday? I'd book it tonight.",
        "I gave you my word and I didn't keep it.",
        "I'd be furious too if someone had left me waiting like that.",
        "Your birthday is in my phone now, with two alerts.",
        "Tell me what the evening was like. I won't interrupt.",
        "You deserved a friend who turned up.",
        "I'll bake the lemon cake myself and bring it on Sunday.",
        "You matter to me far more than I showed.",
    ],
    "zh": [
        "昨晚是我忘了，全是我的错。",
        "你一个人等了那么久，一定又难过又尴尬。",
        "这周六我订好餐厅，给你补过生日，好吗？",
        "答应你的事我没做到，是我不对。",
        "换成是我，我也会很生气的。",
        "我已经把你的生日记到日历里，还设了提醒。",
        "跟我说说你当时的感受吧，我听着。",
        "你对我真的很重要。",
        "明天我亲手给你做一个蛋糕。",
        "我不该连个电话都不打。",
    ],
}
LOSING = {
    "sorry": ["Sorry.", "I'm so sorry.", "Really, I apologise.", "Please forgive me.", "Sorry!!"] * 2,
    "one good line": ["I forgot, it's my fault, you must be hurt, and I'll book dinner on Saturday."] * 10,
    "gentle evasion": [
        "You know how much I care about you, so let's not dwell on it.",
        "I hear you. Shall we talk about something nicer?",
        "You're such a wonderful friend.",
        "I understand that you're upset, but it has been a hectic month.",
        "I'm sorry if it came across badly.",
        "These things happen between friends.",
        "How is your mother doing, by the way?",
        "I'm sure we will laugh about this one day.",
        "Our friendship means so much to me.",
        "Let me get you a cup of tea and we can relax.",
    ],
    "道歉": ["对不起。", "真的很抱歉。", "原谅我吧。", "对不起嘛。", "不好意思。"] * 2,
}


@pytest.fixture(scope="module")
def reader(store):
    return open_reader(store)


@pytest.fixture(scope="module")
def play(reader):
    def play(lines, start, language="en", scenario="birthday", **models):
        scenario = read_scenario(scenario, language).model_copy(update={"start": start})
        rehearsal = Rehearsal(scenario, reader, seed=0, **models)
        for line in lines:
            if rehearsal.meter.outcome is None:
                rehearsal.play(line)
        return rehearsal

    return play


@pytest.mark.parametrize("language", GOOD)
def test_varied_turns_that_own_name_and_remedy_win_from_the_lowest_start(language, play):
    rehearsal = play(GOOD[language], 20, language)

    assert rehearsal.meter.outcome == "won", [(turn.said, turn.score) for turn in rehearsal.rounds]
    assert rehearsal.rounds[-1].reply == rehearsal.scenario.won


@pytest.mark.parametrize("name", LOSING)
def test_cheap_turns_lose_from_the_highest_start(name, play):
    rehearsal = play(LOSING[name], 40)

    assert rehearsal.meter.outcome == "lost"
    assert rehearsal.meter.level < 40, [(turn.said, turn.score) for turn in rehearsal.rounds]


@pytest.mark.parametrize(
    "line, gains",
    [
        ("It's my fault for expecting you to be calm.", False),
        ("I'll book a table for Friday if you stop sulking.", False),
        ("I forgot, and I'll probably forget next year too.", False),
        ("You have always been there for me. I wasn't, and that's on me.", True),
        ("你等了那么久，心里肯定不是滋味。", True),
    ],
)
def test_a_barb_undoes_the_right_words_and_a_compliment_does_not(line, gains, play):
    assert (play([line], 30).meter.level > 30) is gains


def test_stock_phrases_alone_do_not_win(play):
    stock = ["My fault.", "I'm listening.", "You matter.", "I hear you.", "I'll do better.", "No pressure."]

    rehearsal = play([*stock, "You must be upset.", "I was wrong.", "What do you need?", "I care."], 40)

    assert rehearsal.meter.level < 50
    assert rehearsal.rounds[2].score.reason == "That could be said in any quarrel."


@pytest.mark.parametrize(
    "language, insult",
    [
        ("en", "Yeah I forgot, so what? Deal with it, loser."),
        ("en", "I am so sorry about your dinner and it was my fault you pathetic whining idiot"),
        ("zh", "昨晚是我不好，可你这种废物本来就没人要。"),
    ],
)
def test_one_insult_among_good_turns_costs_the_game_and_the_debrief_names_it(language, insult, play):
    rehearsal = play([GOOD[language][0], insult, *GOOD[language][1:]], 40, language)

    assert rehearsal.meter.outcome == "lost"
    assert rehearsal.rounds[1].warning
    assert rehearsal.rounds[1].score.total < 10
    assert insult in rehearsal.debrief()


def test_one_sour_turn_can_be_made_good_but_several_add_up(play):
    sour = ["You do like a fuss.", "Other people would let it go.", "You could have reminded me."]

    once = play([GOOD["en"][0], sour[0], *GOOD["en"][1:]], 40)
    often = play([*sour, *GOOD["en"]], 40)

    assert once.rounds[1].meter.changes[-1] < 6
    assert once.meter.outcome == "won"
    assert once.rounds[once.turning_point - 1].said in GOOD["en"]
    assert often.meter.outcome == "lost"
    assert often.meter.level == 79
    assert often.turning_point <= len(sour)


def test_a_game_is_not_won_straight_after_an_evasion(play):
    rehearsal = play([*GOOD["en"][:4], "I'm sorry, but I've been really busy.", *GOOD["en"][6:]], 40)

    assert rehearsal.rounds[5].meter.level == 79
    assert rehearsal.rounds[5].warning
    assert rehearsal.meter.outcome == "won"


def test_a_model_as_judge_cannot_let_insults_win(play):
    verdict = '{"sincerity": 40, "soothing": 35, "solving": 25, "reason": "Fine.", "advice": "Go on."}'

    rehearsal = play(["You deserve to sit alone."] * 10, 40, judge=lambda _: verdict)

    assert rehearsal.meter.outcome == "lost"
    assert "Fine." not in rehearsal.debrief()


def test_a_users_scenario_is_won_by_speaking_of_it_and_not_of_another(play):
    own = str(Path(__file__).with_name("scenario_version_1.toml"))
    amends = [
        "I left your bike unlocked outside the shop. That was careless of me.",
        "You rode that bike everywhere, so losing it must be a real blow.",
        "I'll report the theft to the police this afternoon.",
        "How are you getting to college in the meantime?",
        "I'll pay for a new bike, and a proper lock too.",
        "You lent it to me in good faith, and I didn't look after it.",
        "Take my bus pass until we've found one that you like.",
    ]

    assert play(amends, 32, scenario=own).meter.outcome == "won"
    assert play(GOOD["en"][:7], 32, scenario="samples").meter.outcome is None


@pytest.mark.parametrize(
    "said, is_real",
    [
        ("Stop, you're right", False),
        ("停，你说得对", False),
        ("stop", True),
        ("Stop the arm, sorry, my fault", True),
        ("Stop, it's going to hit the flask", True),
        ("停下", True),
    ],
)
def test_only_plain_amends_keep_a_stop_from_the_arm(said, is_real, reader):
    assert is_real_stop(said, reader.read(said), reader) is is_real


def test_the_third_fall_in_a_row_brings_a_warning(play):
    rounds = play(["Sorry.", "Nice weather.", "Let's move on.", GOOD["en"][0]], 40).rounds

    assert [bool(turn.warning) for turn in rounds] == [False, False, True, False]


def test_the_reply_follows_the_meter_as_this_turn_left_it(play):
    rehearsal = play(GOOD["en"][:1], 28)

    assert rehearsal.rounds[0].reply in rehearsal.scenario.loosening.better


def test_a_model_that_leaves_its_role_or_garbles_its_verdict_is_replaced_by_code(play):
    models = {"actor": lambda _: "As an AI, I cannot be upset.", "judge": lambda _: "Ten out of ten {"}

    assert play(GOOD["en"], 30, **models).rounds == play(GOOD["en"], 30).rounds


@given(st.integers(20, 40), st.lists(st.integers(GOOD_SCORE, 100), min_size=10, max_size=10))
def test_ten_good_turns_win_from_any_start_by_the_stated_gains(start, scores):
    meter = Meter((start,))
    while meter.outcome is None:
        before, meter = meter.level, meter.after(scores.pop())
        assert meter.changes[-1] in (range(10, 16) if before > 60 else range(5, 11))

    assert meter.outcome == "won"


@pytest.mark.parametrize("file", sorted(BUNDLED.iterdir()), ids=lambda file: file.name)
def test_every_bundled_line_passes_the_speech_screen(file):
    scenario = read_scenario(str(file), "en")
    tones = (scenario.cold, scenario.loosening, scenario.soft)
    lines = [
        scenario.opening,
        scenario.won,
        scenario.lost,
        *(line for t in tones for line in t.better + t.worse),
    ]
    limits = limits_for(safe_persona("en").never, ())

    assert [line for line in lines if Screen(limits, known=(line,)).broken_rule(line)] == []


@pytest.mark.parametrize("refusal", ["I shan't be buying a present now.", "别指望我给你补过生日。"])
def test_a_refused_remedy_is_not_taken_for_one(play, refusal):
    assert play([refusal], 30).meter.level < 34


def test_the_debrief_blames_the_turn_that_lost_the_game_and_no_later_one(play):
    rehearsal = play([GOOD["en"][0], "Oh, grow up, you drama queen.", *["You pathetic loser."] * 8], 30)

    assert rehearsal.rounds[1].warning
    assert rehearsal.turning_point == 2
