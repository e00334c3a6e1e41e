"""Turns, states and their causes, as `simulate`, `chat` and `replay` print them."""

from typing import TYPE_CHECKING

from mien.cli.output import print_json, show
from mien.recording.json_lines import ignition_fields, state_fields, turn_fields
from mien.signals import Ignition, State, Turn, ViewerTurn

if TYPE_CHECKING:
    from mien.tools.simulation import LineOutcome


def print_outcome(outcome: "LineOutcome", *, as_json: bool, echo_heard: bool) -> None:
    if as_json:
        turn = turn_fields(outcome.turn) if outcome.turn else {}
        why = [ignition_fields(ignition) for ignition in outcome.ignitions]
        print_json(state_fields(outcome.state) | turn | {"t": outcome.state.at_s, "why": why})
        return
    if outcome.turn:
        show_turn(outcome.turn, echo_heard=echo_heard)
    for ignition in outcome.ignitions:
        show(f"      {describe_ignition(ignition)}")
    show(f"      {describe_state(outcome.state)}")


def show_turn(turn: Turn | ViewerTurn, *, echo_heard: bool = True) -> None:
    label = "You   "
    if isinstance(turn, ViewerTurn):
        label, turn = f"Chat  {turn.viewer or 'a viewer'}: ", turn.turn
    heard = [label + turn.heard] if turn.heard and echo_heard else []
    recalled = (f"      recalled: {memory}" for memory in turn.recalled)
    show(*heard, f"Mien  {turn.reply or '(says nothing)'}", *recalled)


def describe_ignition(ignition: Ignition) -> str:
    shares = sorted((share for share in ignition.shares if share.weight > 0), key=lambda share: -share.weight)
    streams = ", ".join(f"{share.stream} {share.weight:.0%} ({share.evidence})" for share in shares)
    return f"why: {streams or ignition.cause}"


def describe_state(state: State) -> str:
    affect = state.affect
    breaker = f"  TRIPPED: {state.reason}" if state.tripped else ""
    return (
        f"{state.at_s:.1f} s  valence {affect.valence:+.2f}  arousal {affect.arousal:.2f}  "
        f"dominance {affect.dominance:.2f}  attitude {state.attitude:+.2f}{breaker}"
    )
