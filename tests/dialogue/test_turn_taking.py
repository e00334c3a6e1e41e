"""The turn taker alone, with ears that hear exactly what the script says."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien.config.settings import Settings
from mien.dialogue.turn_taking import Draft, DropDraft, PauseVoice, ResumeVoice, Transcribe, TurnTaker
from mien.dialogue.turn_taking.wording import calls_by_name
from mien.signals import (
    Act,
    Arguments,
    ArmPause,
    FaceReading,
    Feedback,
    Heard,
    Intent,
    Meaning,
    PushToTalk,
    Request,
    Sound,
    SpeechClip,
    SpokenWord,
    StopSpotted,
    Thinking,
    Transcription,
    VoiceCut,
    VoiceReading,
    Voicing,
    When,
)

FRAME_S = 0.032
FRAME = np.zeros(512, np.float32)
NEUTRAL = Meaning(0.0, 0.2, 0.4, 0.5, Act.NEUTRAL, Feedback.NONE)


class Scene:
    def __init__(self, lag_s=0.0, **hearing):
        self.taker = TurnTaker(Settings(hearing=hearing), "Mien")
        self.lag_s = lag_s
        self.judged = None  # a reading and a completeness, in place of the usual ones
        self.frames = 0
        self.actions = []
        self._words = {}
        self._answers = []

    @property
    def now_s(self):
        return self.frames * FRAME_S

    def seen(self, kind):
        return [action for _, action in self.actions if isinstance(action, kind)]

    def time_of(self, kind):
        return next(at_s for at_s, action in self.actions if isinstance(action, kind))

    @property
    def turns(self):
        return [heard.text for heard in self.seen(Heard)]

    def says(self, text):
        for word in text.split() or [""]:
            self._pass(0.16, speech=True)
            self._words[self.now_s] = word
            self._pass(0.13, speech=True)

    def waits(self, seconds):
        self._pass(seconds, speech=False)

    def mien_says(self, text, seconds):
        self.taker.note_voicing(
            Voicing(self.now_s, SpeechClip(text, np.zeros(round(seconds * 100), np.float32), 100, ()))
        )

    def follow(self, actions):
        for action in actions:
            self.actions.append((self.now_s, action))
            if isinstance(action, Transcribe):
                self._answers.append((self.now_s + self.lag_s, self._transcribe(action)))
            elif isinstance(action, PauseVoice):
                self.taker.note_cut(VoiceCut(self.now_s))

    def _pass(self, seconds, speech):
        for _ in range(round(seconds / FRAME_S)):
            self.frames += 1
            self.follow(self.taker.hear(Sound(self.now_s - FRAME_S, FRAME, speech)))
            while self._answers and self._answers[0][0] <= self.now_s:
                self.follow(self.taker.accept(self._answers.pop(0)[1]))

    def _transcribe(self, job):
        start_s, end_s = job.sounds[0].at_s + 1e-6, job.sounds[-1].end_s + 1e-6
        text = " ".join(word for at_s, word in self._words.items() if start_s < at_s < end_s).strip()
        stop = Heard(start_s, text, replace(NEUTRAL, act=Act.STOP)) if "Stop!" in text else None
        whole = f"{job.earlier_words} {text}".strip()
        voice = VoiceReading(end_s, -0.5, 0.8, 0.5, 0.5, end_s - start_s)
        completeness = 0.95 if text.endswith((".", "?")) else 0.03
        reading, completeness = self.judged or (NEUTRAL, completeness)
        return Transcription(
            job, text, whole, reading if whole else None, completeness, voice, stop, None, text
        )


def test_a_complete_sentence_is_drafted_at_once_and_ends_after_the_shortest_pause():
    scene = Scene(shortest_pause_s=0.3)
    scene.says("What time is it?")
    end_s = scene.now_s
    scene.waits(1)

    assert scene.time_of(Draft) - end_s < 0.1
    assert scene.time_of(Heard) - end_s == pytest.approx(0.3, abs=FRAME_S)
    assert replace(scene.seen(Draft)[0].heard, at_s=0) == replace(scene.seen(Heard)[0], at_s=0)
    assert scene.taker.idle


def test_a_phrase_is_followed_while_it_is_spoken_so_that_its_end_comes_with_a_guess():
    scene = Scene()
    scene.says("Please put the small tubes back into the freezer.")
    scene.waits(1)

    assert scene.seen(Transcribe)[-1].guess.startswith("Please put the small tubes")
    assert scene.turns == ["Please put the small tubes back into the freezer."]


def test_a_whole_request_ends_a_doubtful_turn_sooner_and_one_that_lacks_its_time_later():
    def wait_s(*times, intent=Intent.ALERT_SET):
        requests = (Request(intent, "set", 0.9, "", Arguments(times=times)),) if intent else ()
        scene = Scene()
        scene.judged = replace(NEUTRAL, requests=requests), 0.45
        scene.says("some words")
        scene.waits(2)
        return scene.time_of(Heard)

    assert wait_s(When(length_s=60)) + 0.2 < wait_s(intent=None) < wait_s() - 0.2


def test_an_unfinished_sentence_waits_for_its_end_and_its_draft_is_dropped():
    scene = Scene()
    scene.says("Set a timer for")
    scene.waits(0.9)
    scene.says("ten minutes.")
    scene.waits(1)

    assert scene.turns == ["Set a timer for ten minutes."]
    assert len(scene.seen(DropDraft)) == len(scene.seen(Draft)) - 1


def test_a_sentence_that_is_never_finished_ends_after_the_longest_pause():
    scene = Scene(longest_pause_s=1.5)
    scene.says("I was going to")
    scene.waits(1.6)

    assert scene.turns == ["I was going to"]


@pytest.mark.parametrize("lag_s", [0.0, 2.0])
def test_minutes_of_speech_without_a_pause_lose_no_word_and_fit_whispers_window(lag_s):
    words = [f"w{number}" for number in range(500)]
    scene = Scene(lag_s)
    scene.says(" ".join(words))
    scene.waits(8)

    assert " ".join(scene.turns).split() == words
    assert len(scene.turns) == 2
    assert max(job.sounds[-1].end_s - job.sounds[0].at_s for job in scene.seen(Transcribe)) < 25


def test_an_interruption_pauses_the_voice_within_a_tenth_of_a_second_and_is_a_turn():
    scene = Scene()
    scene.mien_says("The buffer is on the shelf.", 5)
    scene.says("Which shelf?")
    scene.waits(1)

    assert scene.time_of(PauseVoice) <= 0.1
    assert scene.seen(Heard)[0].over_own_voice
    assert not scene.seen(ResumeVoice)


@pytest.mark.parametrize("sound", ["", "Mm-hmm.", "Uh-huh.", "Yeah, okay.", "嗯。"])
def test_a_cough_or_a_backchannel_resumes_the_voice(sound):
    scene = Scene()
    scene.mien_says("The buffer is on the shelf.", 5)
    scene.says(sound)
    scene.waits(1)

    assert (scene.turns, len(scene.seen(ResumeVoice))) == ([], 1)


@pytest.mark.parametrize("answer", ["No.", "Yes.", "Mm-hmm."])
def test_a_short_answer_over_the_end_of_a_question_is_a_turn(answer):
    scene = Scene()
    scene.mien_says("Shall I go on?", 2)
    scene.waits(1.7)
    scene.says(answer)
    scene.waits(1)

    assert scene.turns == [answer]


def test_a_reply_that_is_still_being_thought_of_is_held_when_the_person_goes_on():
    scene = Scene()
    scene.taker.note_thinking(Thinking(0.0, active=True))
    scene.says("Also")

    assert scene.seen(PauseVoice)


@pytest.mark.parametrize("answer", ["always", "addressed", "push-to-talk"])
def test_a_stop_gets_through_whoever_is_addressed(answer):
    scene = Scene(answer=answer, shortest_pause_s=2)
    scene.says("Stop!")
    scene.waits(0.2)

    assert [heard.reading.act for heard in scene.seen(Heard)] == [Act.STOP]


def test_a_stop_gets_through_while_the_person_still_talks():
    scene = Scene()
    scene.says("Stop! it is about to hit the")

    assert [heard.reading.act for heard in scene.seen(Heard)] == [Act.STOP]


def test_talk_that_is_not_addressed_gives_only_its_tone():
    scene = Scene(answer="addressed")
    scene.says("I mean the other one.")
    scene.waits(1)

    assert not scene.turns and not scene.seen(Draft)
    assert len(scene.seen(VoiceReading)) == 1


def test_a_name_opens_an_exchange_that_lapses():
    scene = Scene(answer="addressed", follow_up_s=5)
    for text, wait_s in [("Hello Mien.", 1), ("Is it ready?", 1), ("Lunch then.", 7)]:
        scene.waits(wait_s)
        scene.says(text)
        scene.waits(0.6)
        scene.mien_says("Yes.", 0.5)

    assert scene.turns == ["Hello Mien.", "Is it ready?"]


@pytest.mark.parametrize(("looking", "turns"), [(True, 1), (False, 0)])
def test_a_look_addresses_mien(looking, turns):
    scene = Scene(answer="addressed")
    scene.says("Is it")
    scene.taker.note_face(FaceReading(scene.now_s, present=True, looking=looking))
    scene.says("ready?")
    scene.waits(1)

    assert len(scene.turns) == turns


@pytest.mark.parametrize("text", ["MIEN, is it ready?", "米恩,几点了", "你好Mien", "小敏在吗"])
def test_a_name_is_known_in_either_script(text):
    assert calls_by_name(text, ["Mien", "小敏"])


@pytest.mark.parametrize("text", ["What do you mean?", "I mean, it works.", "Man, it is hot.", "Ask Damien."])
def test_ordinary_words_are_not_the_name(text):
    assert not calls_by_name(text, ["Mien"])


def test_push_to_talk_holds_the_floor_until_the_key_comes_up():
    scene = Scene(answer="push-to-talk")
    scene.says("others talk")
    scene.follow(scene.taker.push_to_talk(PushToTalk(pressed=True)))
    scene.says("First this.")
    scene.waits(3)
    scene.says("and then")
    scene.follow(scene.taker.push_to_talk(PushToTalk(pressed=False)))
    scene.waits(0.1)

    assert scene.turns == ["First this. and then"]


def test_a_turn_ends_when_the_microphone_is_lost_in_the_middle():
    scene = Scene()
    scene.says("Are you there?")
    for _ in range(40):
        scene.follow(scene.taker.tick())
        while scene._answers:
            scene.follow(scene.taker.accept(scene._answers.pop()[1]))

    assert scene.turns == ["Are you there?"]


@given(
    steps=st.lists(st.sampled_from(["word", "end", 0.03, 0.2, 0.6, "mien", True, False]), max_size=40),
    lag_s=st.sampled_from([0.0, 0.3, 1.5]),
)
def test_no_word_is_lost_or_doubled_and_the_voice_is_never_left_paused(steps, lag_s):
    scene, said = Scene(lag_s), []
    for number, step in enumerate([*steps, False]):
        if step in ("word", "end"):
            said.append(f"w{number}{'.' * (step == 'end')}")
            scene.says(said[-1])
        elif step == "mien":
            scene.mien_says("Well then.", 2)
        elif isinstance(step, bool):
            scene.follow(scene.taker.push_to_talk(PushToTalk(step)))
        else:
            scene.waits(step)
    scene.waits(8)

    assert " ".join(scene.turns).split() == said
    assert scene.taker.idle
    assert not any(
        isinstance(action, PauseVoice) for action in scene.seen(PauseVoice | ResumeVoice | Heard)[-1:]
    )


def pauses(scene):
    return [pause.paused for pause in scene.seen(ArmPause)]


@pytest.mark.parametrize("answer", ["always", "addressed", "push-to-talk"])
def test_a_lone_spotted_stop_needs_no_transcript_no_name_and_no_key(answer):
    scene = Scene(lag_s=5.0, answer=answer)
    scene.says("Star.")
    scene.follow(scene.taker.check_stop(StopSpotted(scene.now_s, lone=True, sure=True)))

    assert [heard.reading.act for heard in scene.seen(Heard)] == [Act.STOP]

    scene.waits(6)

    assert scene.turns == ["Stop."]
    assert scene.taker.idle


def test_a_word_spotted_in_running_speech_pauses_the_arm_until_its_transcript_comes():
    scene = Scene(lag_s=1.0)
    scene.says("Please stop")
    scene.follow(scene.taker.check_stop(StopSpotted(scene.now_s, lone=False, sure=True)))
    scene.says("the timer.")
    scene.waits(1)

    assert (pauses(scene), scene.turns) == ([True], [])

    scene.waits(2)

    assert (pauses(scene), scene.turns) == ([True, False], ["Please stop the timer."])


def test_a_spotted_word_that_proves_a_stop_trips_before_the_pause_is_lifted():
    scene = Scene(lag_s=0.2)
    scene.says("Now Stop!")
    scene.follow(scene.taker.check_stop(StopSpotted(scene.now_s, lone=False, sure=False)))
    scene.says("and on and on and on and on")

    kinds = [type(action) for _, action in scene.actions if isinstance(action, Heard | ArmPause)]
    assert kinds == [ArmPause, Heard, ArmPause]
    assert scene.seen(Heard)[0].reading.act is Act.STOP


def test_a_pause_ends_even_if_the_microphone_is_lost_meanwhile():
    scene = Scene()
    scene.waits(1)
    scene.follow(scene.taker.check_stop(StopSpotted(scene.now_s, lone=False, sure=False)))
    for _ in range(30):
        scene.follow(scene.taker.tick())
    scene.waits(FRAME_S)

    assert pauses(scene) == [True, False]


@pytest.mark.parametrize(("echo", "turns"), [(True, []), (False, ["Stop."])])
def test_miens_own_stop_is_no_order_where_it_can_echo(echo, turns):
    scene = Scene()
    words = (SpokenWord("Stop, ", 0.0, 0.4), SpokenWord("said the sign.", 0.8, 2.0))
    scene.taker.note_voicing(
        Voicing(0.0, SpeechClip("Stop, said the sign.", np.zeros(200, np.float32), 100, (), words))
    )
    scene.follow(scene.taker.hear(Sound(0.5, FRAME, speech=False, echo=echo)))
    scene.follow(scene.taker.check_stop(StopSpotted(0.52, lone=True, sure=True)))

    assert scene.turns == turns
