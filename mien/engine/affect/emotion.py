"""The arithmetic of emotion: how a step lands, and how the state relaxes."""

import hashlib
import math
import struct

from mien.config.sections.affect import AffectSettings
from mien.engine.affect.stimuli import DELIGHT_LIMIT, Stimulus
from mien.engine.affect.workspace import clamp

Vector = tuple[float, float, float]  # valence, arousal, dominance

BRAKING_DISTANCE = 0.25  # a step shrinks once the state is this near to its limit
AROUSAL_FLOOR = 0.05
DOMINANCE_RANGE = (0.1, 0.65)
FULL_NOISE_STEP = 0.1
VALENCE_EDGE = 0.999999  # where tanh can still be inverted


def sample(step: Vector, seed: int, draw: int, noise: float) -> Vector:
    """Adds noise that is bounded and shrinks with a small step, so that it never flips a sign.

    The generator is a hash of the seed and the draw's number: it has no state to copy or to store.
    """
    digest = hashlib.blake2s(b"%d %d" % (seed, draw), digest_size=6).digest()
    first, second, third = struct.unpack("<3h", digest)
    width = noise / 2**15
    return (
        _jittered(step[0], width * first),
        _jittered(step[1], width * second),
        _jittered(step[2], width * third),
    )


def _jittered(size: float, noise: float) -> float:
    share = abs(size) / FULL_NOISE_STEP
    return size + (noise * share if share < 1 else noise)


def take_step(state: Vector, step: Vector, stimulus: Stimulus, settings: AffectSettings) -> Vector:
    valence, arousal, dominance = state
    to_valence, to_arousal, to_dominance = step
    if arousal > settings.aroused_above:
        to_valence *= settings.aroused_gain
    limit = settings.step_limit
    to_valence = _braked(valence, clamp(to_valence, -limit, limit), stimulus.valence_floor, DELIGHT_LIMIT)
    to_arousal = _braked(arousal, clamp(to_arousal, -limit, limit), AROUSAL_FLOOR, stimulus.arousal_ceiling)
    to_dominance = _braked(dominance, clamp(to_dominance, -limit, limit), *DOMINANCE_RANGE)
    valence = math.tanh(math.atanh(clamp(valence, -VALENCE_EDGE, VALENCE_EDGE)) + to_valence)
    return bounded((valence, arousal + to_arousal, dominance + to_dominance), settings.norm_cap)


def bounded(state: Vector, norm_cap: float) -> Vector:
    valence, arousal, dominance = clamp(state[0], -1, 1), clamp(state[1], 0, 1), clamp(state[2], 0, 1)
    norm = math.hypot(valence, arousal, dominance)
    scale = norm_cap / norm if norm > norm_cap else 1.0
    return valence * scale, arousal * scale, dominance * scale


def relax(state: Vector, level: Vector, elapsed_s: float, time_constant_s: float) -> Vector:
    covered = -math.expm1(-elapsed_s / time_constant_s)
    return (
        state[0] + covered * (level[0] - state[0]),
        state[1] + covered * (level[1] - state[1]),
        state[2] + covered * (level[2] - state[2]),
    )


def shifted_valence(baseline: float, shift: float) -> float:
    """A shift has less room the further the baseline already lies in its direction."""
    lean = baseline if shift > 0 else -baseline
    return baseline + shift * clamp(1 - lean / DELIGHT_LIMIT, 0, 1)


def _braked(value: float, step: float, low: float, high: float) -> float:
    room = high - value if step > 0 else value - low
    if room <= 0:
        return 0.0
    if room < BRAKING_DISTANCE:
        step *= room / BRAKING_DISTANCE
    return clamp(step, -room, room)
