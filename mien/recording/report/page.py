"""The report's HTML. It has no script, and all that people said is escaped."""

import statistics
from collections.abc import Iterator
from datetime import datetime
from html import escape
from importlib.resources import files
from pathlib import Path

from mien.config.soul.source import persona_name
from mien.recording.report.charts import TimeAxis, clock_time
from mien.recording.report.digest import Digest, Moment, ReportedExchange
from mien.signals import Ignition, PartStatus, Reset, Trip

POLICY = "default-src 'none'; style-src 'unsafe-inline'"
STAGE_NAMES = {
    "hearing": "end of speech to understood words",
    "language_model": "language model, to its first clause",
    "synthesis": "synthesis of one clause",
    "first_sound": "end of speech to first sound",
}


def write_report(recording: Path, page: Path, note: str = "") -> None:
    digest = Digest(recording)
    opening = digest.header.opening
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    title = escape(f"{persona_name(opening.soul_text)}: {recording.name}")
    date = f"{datetime.fromisoformat(opening.started_at):%Y-%m-%d %H:%M}"
    sections = "".join(
        f"<section><h2>{name}</h2>{body}</section>" for name, body in _sections(digest) if body
    )
    page.write_text(
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<title>{title}</title><style>{style}</style><main><h1>{title}</h1>"
        f'<p class="muted">{date}, seed {opening.seed}. {escape(note)}</p>{_headlines(digest)}{sections}'
        '<p class="muted">These are estimates of expression, not of feeling.</p></main></html>',
        encoding="utf-8",
    )


def _headlines(digest: Digest) -> str:
    figures = {
        "long": clock_time(digest.duration_s),
        "turn" if digest.turn_count == 1 else "turns": digest.turn_count,
        "trip" if len(digest.tripped) == 1 else "trips": len(digest.tripped),
    }
    if digest.last_state:
        figures["attitude at the end"] = f"{digest.last_state.attitude:+.2f}"
    tiles = "".join(f"<div><b>{figure}</b>{name}</div>" for name, figure in figures.items())
    return f'<div class="tiles">{tiles}</div>'


def _sections(digest: Digest) -> Iterator[tuple[str, str]]:
    heard_at_s = [
        at_s for at_s, moment in digest.moments if isinstance(moment, ReportedExchange) and moment.heard
    ]
    axis = TimeAxis(digest.duration_s, digest.tripped, heard_at_s)

    def chart(height: int, *names: str) -> str:
        return axis.lines({name: digest.curves[name] for name in names}, height)

    legend = '<p class="muted">Numbers mark the person\'s turns. Where it is red, the breaker is tripped.</p>'
    yield "Inner state", chart(280, "valence", "arousal", "dominance", "attitude") + legend
    yield "Ignited streams", axis.lanes(digest.ignited)
    yield "The person", chart(170, "person's valence", "person's arousal") + chart(140, "heart rate")
    yield "What happened, and why", _story(digest)
    yield "The arm, in degrees", axis.lines(digest.joints, 220)
    yield "Latency", _latencies(digest)


def _story(digest: Digest) -> str:
    rows, turns = [], 0
    for at_s, moment in digest.moments:
        badge = "<span></span>"
        if isinstance(moment, ReportedExchange) and moment.heard:
            turns += 1
            badge = f'<span class="badge" id="turn-{turns}">{turns}</span>'
        rows.append(f"<li>{badge}<time>{clock_time(at_s)}</time>{_moment(moment)}</li>")
    rest = f'<p class="muted">And {digest.moments_left_out} more.</p>' if digest.moments_left_out else ""
    return f'<ol class="story">{"".join(rows)}</ol>{rest}' if rows else ""


def _moment(moment: Moment) -> str:
    match moment:
        case ReportedExchange(heard, ignitions, turn, viewer, cut_off):
            lines = [f'<p class="heard">{escape(heard.text)}</p>'] if heard else []
            if turn and turn.heard and viewer is not None:
                lines.append(f'<p class="muted">{escape(viewer or "A viewer")}: {escape(turn.heard)}</p>')
            if turn:
                remark = " (cut off)" if cut_off else "" if turn.reply else "(says nothing)"
                lines.append(f'<p class="reply">{escape(turn.reply)}<span class="muted">{remark}</span></p>')
                lines += [f'<p class="muted">Recalled: {escape(memory)}</p>' for memory in turn.recalled]
            return f"<div>{''.join(lines)}</div><div>{''.join(map(_why, ignitions))}</div>"
        case Ignition(cause=cause):
            return f'<div class="muted">{escape(cause.capitalize())}</div><div>{_why(moment)}</div>'
        case Trip(detail=detail):
            return f'<div class="trip">The breaker tripped: {escape(detail)}</div>'
        case Reset(by=by):
            return f'<div class="reset">The breaker was reset ({escape(by)})</div>'
        case PartStatus(part=part, detail=detail):
            return f'<div class="muted">{escape(part)}: {escape(detail)}</div>'


def _why(ignition: Ignition) -> str:
    moved = ", ".join(f"{axis} {step:+.2f}" for axis, step in ignition.steps.items() if abs(step) >= 0.005)
    if ignition.gradual:
        moved = f"drifting toward valence {ignition.after.valence:+.2f}, arousal {ignition.after.arousal:.2f}"
    shares = "".join(
        f'<p class="share"><meter value="{share.weight:.2f}"></meter> <b>{escape(share.stream)}</b> '
        f"{share.weight:.0%} <span>{escape(share.evidence)}</span></p>"
        for share in sorted(ignition.shares, key=lambda share: -share.weight)
        if share.weight > 0
    )
    return f'<p class="moved">{moved or "no change to speak of"}</p>{shares}'


def _latencies(digest: Digest) -> str:
    stages = {stage: times_ms for stage, times_ms in digest.latencies_ms.items() if any(times_ms)}
    if not stages:
        return '<p class="muted">No stage of a reply was timed.</p>'
    rows = "".join(
        f"<tr><th>{escape(STAGE_NAMES.get(stage, stage))}</th><td>{len(times_ms)}</td>"
        f"<td>{statistics.median(times_ms):.0f} ms</td><td>{max(times_ms):.0f} ms</td></tr>"
        for stage, times_ms in stages.items()
    )
    virtual = (
        "" if "synthesis" in stages else '<p class="muted">On a virtual clock, only waiting takes time.</p>'
    )
    return f"<table><tr><th></th><td>count</td><td>median</td><td>slowest</td></tr>{rows}</table>{virtual}"
