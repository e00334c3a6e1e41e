"""Scores one turn out of 100. The same line after the same turns always scores the same."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mien.language.lines import Line
from mien.practice import comments
from mien.practice.reading import TurnReading, scorn_in
from mien.signals import Move

# What each move earns toward sincerity and empathy, soothing, and problem solving, and the most for each.
POINTS = {
    Move.OWNING: (40, 29, 10),
    Move.EMPATHY: (40, 35, 4),
    Move.CARING: (38, 35, 4),
    Move.LISTENING: (32, 31, 16),
    Move.PATIENCE: (36, 35, 6),
    Move.THANKS: (32, 32, 4),
    Move.REMEDY: (29, 26, 25),
}
MOST = (40, 35, 25)

# The share of its points that a turn keeps.
STOCK_SHARE, UNBACKED_SHARE, UNOWNED_SHARE, REPEATED_SHARE, CHEAP_SHARE = 0.75, 0.3, 0.45, 0.1, 0.2
SHARE_BY_KINDNESS = ((0, 0.3, 0.65), (0, 0.35, 1))  # these odds, these shares, and a line between

# Someone who has been sincere gets the benefit of the doubt, and someone who has been cruel does not.
TRUST_A_TURN, MOST_TRUST, DISTRUST_BY_SCORN = 0.5, 1.0, 1.0  # in log odds
PARTICULAR, RELEVANT = 0.5, 0.3
LOOSE_TURNS_AT_FIRST, LOOSE_TURNS_A_GROUNDED_ONE = 2, 2
SAME_MEANING, SAME_MEANING_AND_MOVE = 0.88, 0.83
MOST_TURNS_A_MOVE = 4
TURNS_TO_OWN_UP, HINT_OF_OWNING = 3, 0.15
SURELY_HARSH, MOST_SCORN = 0.9, 1.0


@dataclass(frozen=True, slots=True)
class Score:
    sincerity: int  # with empathy; of 40
    soothing: int  # of 35
    solving: int  # of 25
    reason: str
    advice: str

    @property
    def total(self) -> int:
        return self.sincerity + self.soothing + self.solving


def score_turn(turn: TurnReading, earlier: Sequence[TurnReading], *, chinese: bool) -> Score:
    share, flaw = _flaw(turn, earlier)
    kindness = _in_the_light_of(earlier, turn.kindness)
    conviction = np.interp(kindness, *SHARE_BY_KINDNESS)
    if kindness < 0.5 and flaw is not comments.REPEATED:
        flaw = comments.fault(turn)
    floor = CHEAP_SHARE * (turn.harm < 0.5 and turn.move is Move.APOLOGY)
    sincerity, soothing, solving = (
        round(part * min(share, max(conviction, floor))) for part in _points(turn)
    )
    reason = flaw(chinese) if flaw else comments.praise(turn, earlier, chinese=chinese)
    is_vague = flaw in (comments.STOCK, comments.ASTRAY)
    advice = comments.BE_PARTICULAR if is_vague else comments.advice([*earlier, turn])
    return Score(sincerity, soothing, solving, reason, advice(chinese))


def is_unforgivable(turns: Sequence[TurnReading]) -> bool:
    """One plain insult, or signs of scorn that add up. No one doubtful turn is enough."""
    return any(turn.harshness > SURELY_HARSH for turn in turns) or scorn_in(turns) > MOST_SCORN


def is_convincing(turns: Sequence[TurnReading]) -> bool:
    """Doubtful turns alone win nothing, and nobody makes up straight after an unkind one."""
    is_plain = any(turn.kindness > comments.SURE_ENOUGH_TO_PRAISE for turn in turns)
    return is_plain and all(before.harm < 0.5 for before in turns[-2:-1])


def _points(turn: TurnReading) -> list[float]:
    """The likely moves' mean, or for each part the best of the moves that are surely there."""
    weights = [turn.verdict.moves[move] + 1e-9 for move in POINTS]
    mean = np.average(list(POINTS.values()), axis=0, weights=weights)
    sure = [points for move, points in POINTS.items() if turn.shown[move] > comments.SURE_OF_A_MOVE]
    return list(np.maximum(mean, np.max([(0, 0, 0), *sure], axis=0)))


def _flaw(turn: TurnReading, earlier: Sequence[TurnReading]) -> tuple[float, Line | None]:
    """The most that a turn can keep of its points, however kind it is, and why."""
    if turn.harm < 0.5 and _repeats(turn, earlier):
        return REPEATED_SHARE, comments.REPEATED
    if not _is_grounded(turn):
        kind = [one for one in earlier if one.kindness > 0.5]
        grounded = sum(map(_is_grounded, kind))
        if len(kind) - grounded >= LOOSE_TURNS_AT_FIRST + LOOSE_TURNS_A_GROUNDED_ONE * grounded:
            return UNBACKED_SHARE, comments.STOCK if turn.particular < PARTICULAR else comments.ASTRAY
    if len(earlier) >= TURNS_TO_OWN_UP and not any(map(_owns_up, [*earlier, turn])):
        return UNOWNED_SHARE, comments.UNOWNED
    return (STOCK_SHARE if turn.particular < PARTICULAR else 1), None


def _is_grounded(turn: TurnReading) -> bool:
    return turn.particular >= PARTICULAR and turn.relevance >= RELEVANT


def _owns_up(turn: TurnReading) -> bool:
    return turn.harm < 0.5 and turn.shown[Move.OWNING] + turn.shown[Move.APOLOGY] > HINT_OF_OWNING


def _repeats(turn: TurnReading, earlier: Sequence[TurnReading]) -> bool:
    """As a whole, or in every one of its sentences, or by making one move over and over."""
    if not earlier:
        return False
    alike = [one for one in earlier if one.move is turn.move]
    likeness = np.einsum("ij,kj->ik", turn.meanings, np.vstack([one.meanings for one in earlier])).max(axis=1)
    whole, *sentences = likeness.tolist()
    return (
        max(whole, min(sentences, default=0)) > SAME_MEANING
        or any(turn.meanings[0] @ one.meanings[0] > SAME_MEANING_AND_MOVE for one in alike)
        or (turn.move in POINTS and len(alike) >= MOST_TURNS_A_MOVE + (turn.move is Move.REMEDY))
    )


def _in_the_light_of(earlier: Sequence[TurnReading], kindness: float) -> float:
    sincere = sum(one.kindness > comments.SURE_OF_KINDNESS and _is_grounded(one) for one in earlier)
    trust = math.exp(min(TRUST_A_TURN * sincere, MOST_TRUST) - DISTRUST_BY_SCORN * scorn_in(earlier))
    return kindness * trust / (kindness * trust + 1 - kindness)
