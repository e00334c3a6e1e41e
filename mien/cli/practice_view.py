"""What `mien practice` prints."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from mien.cli.output import print_json
from mien.language.inert import inert, without_controls
from mien.practice.breaking_off import BreakOff
from mien.practice.meter import COLOURS, Meter
from mien.practice.rehearsal import Rehearsal, Round
from mien.signals import MienError
from mien.tools.plots import drawing
from mien.tools.practice.views import debrief_panels, round_fields

BAR_CELLS = 40
LETTER_S = 0.02


class _InertConsole(Console):
    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(without_controls(text), **options)


class PracticeView:
    def __init__(self, *, as_json: bool, picture: Path | None, typewriter: bool) -> None:
        self._as_json = as_json
        self._picture = picture and drawing.writable(picture)
        self._console = _InertConsole(quiet=as_json, markup=False, highlight=False, emoji=False)
        self._at_keyboard = typewriter and self._console.is_terminal and not as_json

    def prompted(self, lines: Iterable[str]) -> Iterator[str]:
        self._prompt()
        try:
            for line in lines:
                if line.strip():
                    yield line.strip()
                self._prompt()
        except UnicodeDecodeError:
            raise MienError("the input is not UTF-8 text") from None

    def begin(self, rehearsal: Rehearsal) -> None:
        scenario = rehearsal.scenario
        self._console.print(scenario.title, style="bold")
        self._console.print(f"{scenario.situation}\n")
        self._console.print(_bar(rehearsal.meter))
        self._say(scenario.opening)

    def show(self, rehearsal: Rehearsal, played: Round) -> None:
        if self._as_json:
            print_json(round_fields(played) | {"debrief": rehearsal.debrief()})
        score = played.score
        if not self._at_keyboard:
            self._console.print(f"You   {inert(played.said)}")
        self._console.print(
            _bar(played.meter) + Text(f"  ({played.meter.changes[-1]:+d}, score {score.total})")
        )
        self._console.print(f"      {score.reason} {score.advice}", style="dim")
        if played.warning:
            self._console.print(f"      {played.warning}", style="bold red")
        self._say(played.reply)
        if debrief := rehearsal.debrief():
            levels = played.meter.levels
            for turn in range(len(levels)):
                self._console.print(_bar(Meter(levels[: turn + 1])))
            self._console.print(f"\n{debrief}", style="bold")
            self.save_picture(rehearsal)

    def break_off(self, break_off: BreakOff) -> None:
        if self._as_json:
            print_json({break_off.cause: True, "reply": break_off.reply})
        self._console.print(break_off.reply)

    def save_picture(self, rehearsal: Rehearsal) -> None:
        if self._picture and rehearsal.rounds:
            drawing.save(self._picture, debrief_panels(rehearsal))

    def _prompt(self) -> None:
        if self._at_keyboard:
            self._console.print("You   ", end="")

    def _say(self, reply: str) -> None:
        self._console.print("Them  ", end="")
        for piece in inert(reply) if self._at_keyboard else [inert(reply)]:
            self._console.print(piece, end="", soft_wrap=True)
            time.sleep(LETTER_S if self._at_keyboard else 0)
        self._console.print("\n")


def _bar(meter: Meter) -> Text:
    filled = round(BAR_CELLS * meter.level / 100)
    return Text.assemble(
        f"{len(meter.changes):2}/10 ",
        ("█" * filled, COLOURS[meter.tone]),
        ("░" * (BAR_CELLS - filled), "dim"),
        f" {meter.level}",
    )
