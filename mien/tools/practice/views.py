"""A rehearsal as JSON, and as a picture."""

from dataclasses import asdict

import numpy as np

from mien.language.lines import Line
from mien.practice.meter import COLOURS, TURNS, WINNING_METER
from mien.practice.rehearsal import Rehearsal, Round

ROW = Line(
    "Turn {turn}: score {score}, meter {meter}. {said}", "第{turn}轮：得分{score}，分数到{meter}。{said}"
)


def round_fields(played: Round) -> dict[str, object]:
    meter = played.meter
    return {
        "turn": len(meter.changes),
        "score": played.score.total,
        "meter": meter.level,
        "outcome": meter.outcome,
        "change": meter.changes[-1],
        "tone": meter.tone.value,
        "colour": COLOURS[meter.tone],
        "said": played.said,
        "reply": played.reply,
        "warning": played.warning,
        **asdict(played.score),
    }


def debrief_rows(rehearsal: Rehearsal) -> list[str]:
    rows = [
        ROW(
            rehearsal.chinese, turn=turn, score=played.score.total, meter=played.meter.level, said=played.said
        )
        for turn, played in enumerate(rehearsal.rounds, start=1)
    ]
    return [rehearsal.scenario.title, *rows, *filter(None, [rehearsal.debrief()])]


def debrief_panels(rehearsal: Rehearsal) -> list[np.ndarray]:
    from mien.tools.plots.lettering import paragraphs

    return [_curve(rehearsal), paragraphs(debrief_rows(rehearsal))]


def debrief_png(rehearsal: Rehearsal, *, curve_only: bool) -> bytes:
    """A page writes the rows itself, since its browser has the player's fonts and a robot may have none."""
    import cv2

    picture = _curve(rehearsal) if curve_only else np.vstack(debrief_panels(rehearsal))
    return cv2.imencode(".png", picture)[1].tobytes()


def _curve(rehearsal: Rehearsal) -> np.ndarray:
    from mien.tools.plots.drawing import Series, chart

    meter = rehearsal.meter
    turns, pivot = range(len(meter.levels)), rehearsal.turning_point
    curve = [
        Series("meter", turns, meter.levels),
        Series(f"turning point: turn {pivot}", [pivot], [meter.levels[pivot]], dots=True),
        Series("goal", [0, TURNS], [WINNING_METER] * 2),
    ]
    return chart(f"Practice: {meter.outcome or 'unfinished'}", curve, (0, 100))
