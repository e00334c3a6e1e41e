"""Signals as the console's JSON."""

import math
from dataclasses import asdict
from typing import Any

from mien.actuators.arm.so101 import SKELETON
from mien.avatar_bridge.expression import name_mood
from mien.recording.json_lines import state_fields
from mien.signals import (
    CALM,
    Affect,
    EcgBlock,
    Event,
    FaceReading,
    Heard,
    HeartReading,
    Ignition,
    Latency,
    Lent,
    LineDropped,
    PartStatus,
    Reset,
    Say,
    SenseSwitch,
    State,
    Thinking,
    Trip,
    Turn,
    Typed,
    ViewerHeard,
    ViewerTurn,
    VoiceActivity,
    VoiceReading,
    WordsErased,
)

Message = dict[str, Any]

# These go out field for field, with `at_s` as `t`.
PLAIN: dict[type, str] = {
    Turn: "turn",
    Event: "event",
    Trip: "trip",
    Reset: "reset",
    Thinking: "thinking",
    VoiceActivity: "hearing",
    FaceReading: "face",
    VoiceReading: "voice",
    HeartReading: "heart",
    Latency: "latency",
    PartStatus: "part",
    SenseSwitch: "sense",
    Lent: "lent",
    Typed: "typed",
    LineDropped: "dropped",
    WordsErased: "erased",
}


def describe(signal: Any) -> Message | None:
    match signal:
        case State():
            return _describe_state(signal)
        case Heard():
            return {"type": "heard", "t": signal.at_s, "text": signal.text, "voice": describe(signal.voice)}
        case ViewerHeard():
            return {"type": "viewer", "t": signal.at_s, "viewer": signal.viewer, "text": signal.text}
        case ViewerTurn():
            return (describe(signal.turn) or {}) | {"viewer": signal.viewer}
        case Say():
            return {"type": "say", "turn": signal.turn, "text": signal.text}
        case Ignition():
            return _describe_ignition(signal)
        case EcgBlock():
            samples = [float(f"{x:.5g}") if math.isfinite(x) else None for x in signal.samples.tolist()]
            return {"type": "ecg", "t": signal.at_s, "rate_hz": signal.rate_hz, "samples": samples}
        case _ if type(signal) in PLAIN:
            fields = {"t" if name == "at_s" else name: value for name, value in asdict(signal).items()}
            return {"type": PLAIN[type(signal)], **fields}
    return None


def describe_arm() -> list[Message]:
    """The joints with every angle at zero, from which a page can draw any pose."""
    return [
        {
            "name": joint.name,
            "origin_mm": joint.origin_mm,
            "axis": joint.axis,
            "tip_mm": joint.spheres_mm[-1][:3],
        }
        for joint in SKELETON.joints
    ]


def _describe_state(state: State) -> Message:
    person = Affect(state.person.valence, state.person.arousal, CALM.dominance)
    return {
        "type": "state",
        **state_fields(state),
        "mood": name_mood(state.affect),
        "person": {**asdict(state.person), "mood": name_mood(person)},
    }


def _describe_ignition(ignition: Ignition) -> Message:
    ignited = [share for share in ignition.shares if share.weight > 0]
    return {
        "type": "ignition",
        "t": ignition.at_s,
        "cause": ignition.cause,
        "gradual": ignition.gradual,
        "streams": [{"name": s.stream, "evidence": s.evidence, "weight": s.weight} for s in ignited],
        **{f"{axis}_step": step for axis, step in ignition.steps.items()},
    }
