"""Practice by voice: the character takes the place of Mien's own replies and affect."""

from dataclasses import replace

from mien.language.words import is_chinese, plain_words
from mien.mind.mind import Mind
from mien.practice.rehearsal import Round
from mien.runtime.embodiment import Embodiment
from mien.signals import CALM, Act, Announce, Answered, Effect, Heard, Input, Say, State
from mien.tools.practice.tab import Began, PracticeTab

MOST_WORDS_TO_HUSH, MOST_CHARACTERS_TO_HUSH = 3, 4


def is_a_turn(heard: Heard) -> bool:
    """Not an emergency, a crisis, or telling the voice to stop. "Stop, you're right" says more than that."""
    reading = heard.reading
    most = MOST_CHARACTERS_TO_HUSH if is_chinese(heard.text) else MOST_WORDS_TO_HUSH
    only_hushes = reading.act in (Act.STOP, Act.HUSH) and len(plain_words(heard.text)) <= most
    return not (only_hushes or reading.emergency or reading.crisis)


class Character(Mind):
    """The player's turns never reach the mind beneath, which only voices and screens the replies."""

    affect = CALM

    def step(self, signal: Input) -> list[Effect]:
        if isinstance(signal, Heard) and is_a_turn(signal):
            return []
        return [
            replace(effect, affect=self.affect)
            if isinstance(effect, State) or (isinstance(effect, Say) and isinstance(signal, Announce))
            else effect
            for effect in super().step(signal)
        ]


class Host:
    """Gives the tab's game the player's voice, and the character a voice and a face."""

    def __init__(self, body: Embodiment, tab: PracticeTab) -> None:
        assert isinstance(body.session.mind, Character)
        self._character = body.session.mind
        self._body, self._tab = body, tab

    def open(self) -> None:
        session = self._body.session
        session.subscribe(Heard, self._hear)
        session.subscribe(Began, lambda began: self._say(began.rehearsal.scenario.opening))
        session.subscribe(Round, lambda played: self._say(played.reply))
        self._tab.begin(self._tab.rehearsal.scenario)

    def _hear(self, heard: Heard) -> None:
        if heard.reading.emergency or heard.reading.crisis:  # the mind answers aloud, and the game ends
            self._tab.take_turn(heard.text, heard.reading)
        elif is_a_turn(heard) and not self._tab.take_turn(heard.text, heard.reading, then=Answered()):
            self._body.session.post(Answered())

    def _say(self, text: str) -> None:
        self._character.affect = self._tab.rehearsal.meter.affect
        self._body.playback.interrupt()  # a typed turn may come while the last reply is still being said
        self._body.session.post(Announce(self._body.session.now_s(), text))
