"""The rules of the game: how a score moves the meter, and what the meter means."""

from dataclasses import dataclass
from itertools import pairwise

from mien.config.scenario import Tone
from mien.signals import Affect

TURNS = 10
WINNING_METER = 80
THAWED_METER = 60
GOOD_SCORE = 45
FALLS_TO_WARN = 3

TONES = ((WINNING_METER, Tone.WARM), (THAWED_METER, Tone.SOFT), (30, Tone.LOOSENING), (0, Tone.COLD))
COLOURS = {Tone.COLD: "#d9453d", Tone.LOOSENING: "#ee8a2b", Tone.SOFT: "#8fcf6b", Tone.WARM: "#1f7a3d"}
# For a turn that is not good: from this score up, this change.
POOR_CHANGES = ((38, 3), (30, 1), (20, -1), (10, -3), (0, -5))


@dataclass(frozen=True, slots=True)
class Meter:
    levels: tuple[int, ...]  # at the start, and after each turn

    @property
    def level(self) -> int:
        return self.levels[-1]

    @property
    def changes(self) -> list[int]:
        return [after - before for before, after in pairwise(self.levels)]

    @property
    def outcome(self) -> str | None:
        if self.level >= WINNING_METER:
            return "won"
        return "lost" if len(self.changes) >= TURNS else None

    @property
    def tone(self) -> Tone:
        return next(tone for lowest, tone in TONES if self.level >= lowest)

    @property
    def falling(self) -> bool:
        latest = self.changes[-FALLS_TO_WARN:]
        return len(latest) == FALLS_TO_WARN and max(latest) < 0

    @property
    def turning_point(self) -> int:
        """The turn that began the final climb of a game won, or the worst turn of any other."""
        changes = self.changes
        if self.outcome != "won":
            return changes.index(min(changes)) + 1
        start = max(
            (turn for turn, change in enumerate(changes, start=1) if change <= POOR_CHANGES[0][1]), default=0
        )
        return start + 1 if start else changes.index(max(changes)) + 1

    @property
    def affect(self) -> Affect:
        """From cross and firm, through hurt, to glad."""
        warmth = min(self.level, WINNING_METER) / WINNING_METER
        return Affect(-0.8 + 1.3 * warmth**1.5, 0.6 - 0.3 * warmth, 0.75 - 0.35 * warmth)

    def after(self, score: int, *, can_win: bool = True) -> "Meter":
        if score >= GOOD_SCORE:
            merit = (score - GOOD_SCORE) / (100 - GOOD_SCORE)
            # From the lowest start, ten gains of 5 would fall short, so the least is 6.
            change = round(10 + 5 * merit if self.level > THAWED_METER else 6 + 4 * merit)
        else:
            change = next(change for lowest, change in POOR_CHANGES if score >= lowest)
        return Meter((*self.levels, max(0, min(100 if can_win else WINNING_METER - 1, self.level + change))))
