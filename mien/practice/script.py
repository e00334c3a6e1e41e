"""Plays written turns, one after another."""

from collections.abc import Iterable, Iterator

from mien.config.settings import Settings
from mien.dialogue.reading.reader import Reader
from mien.practice.breaking_off import BreakOff, break_off_for
from mien.practice.rehearsal import Rehearsal, Round
from mien.signals import MAX_LINE_CHARACTERS


def play_turns(
    rehearsal: Rehearsal, turns: Iterable[str], reader: Reader, settings: Settings
) -> Iterator[Round | BreakOff]:
    """Up to the turn that decides the game, or that breaks it off."""
    for said in (turn[:MAX_LINE_CHARACTERS] for turn in turns):
        if break_off := break_off_for(said, reader.read(said), settings):
            yield break_off
            return
        yield rehearsal.play(said)
        if rehearsal.meter.outcome:
            return
