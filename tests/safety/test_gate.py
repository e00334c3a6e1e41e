import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from mien.actuators.arm.so101 import MODEL, SKELETON
from mien.config.sections.arm import ArmSettings, KeepOut
from mien.safety.gate import ESCAPE_SLACK_MM, TICK_S, Gate, Workspace
from mien.safety.kinematics import CLOSE_MM

HOME = SKELETON.pose(MODEL.home)
MUG = KeepOut(name="the mug", low_mm=(150, -260, 0), high_mm=(300, -120, 400))
SHELF = KeepOut(name="the shelf", low_mm=(-500, -500, 420), high_mm=(500, 500, 421))
ROUNDING = 1e-6

angles = st.floats(-180, 180) | st.sampled_from([-100.0, 100.0])
targets = st.one_of(
    st.lists(angles, min_size=6, max_size=6),
    st.lists(angles, min_size=6, max_size=6),
    st.lists(angles | st.floats(), min_size=6, max_size=6),
    st.lists(st.floats(), max_size=8),
    st.none(),
)
commands = st.lists(st.tuples(targets, st.sampled_from([1, 2, 7, 40, 150])), min_size=2, max_size=8)


def follow(gate, commands):
    """The path, from two ticks at rest."""
    path = [gate.pose, gate.pose]
    for target, ticks in commands:
        path += [gate.brake() if target is None else gate.step(target) for _ in range(ticks)]
    return np.array(path)


def fine_centres_mm(poses):
    return SKELETON.fine.centres_mm(SKELETON.frames(poses))


def least_gap_mm(fine_mm):
    """Of every two fine spheres that could meet."""
    links, radii_mm = SKELETON.fine.links, SKELETON.fine.radii_mm
    return min(
        (cdist(fine_mm[ours], fine_mm[theirs]) - radii_mm[ours, None] - radii_mm[theirs]).min()
        for ours, theirs in [(links > 2, links < 2), (links > 4, links == 2)]
    )


def assert_within_every_limit(path, limits):
    """Worked out afresh from the path, not by the gate's own tests."""
    assert np.isfinite(path).all()
    for joint, angles_deg in zip(SKELETON.joints, path.T, strict=True):
        assert joint.range_deg[0] - ROUNDING <= angles_deg.min()
        assert angles_deg.max() <= joint.range_deg[1] + ROUNDING
        assert np.abs(np.diff(angles_deg)).max() / TICK_S <= joint.speed_deg_s + ROUNDING
        assert np.abs(np.diff(angles_deg, 2)).max() / TICK_S**2 <= joint.acceleration_deg_s2 + ROUNDING

    centres_mm = SKELETON.centres_mm(path)
    assert np.linalg.norm(np.diff(centres_mm, axis=0), axis=2).max() / TICK_S <= limits.tip_speed_mm_s
    rough_mm = SKELETON.self_clearance_mm(centres_mm)
    moving = SKELETON.links > 1
    centres_mm, room_mm = centres_mm[:, moving], SKELETON.radii_mm[moving] + limits.clearance_mm - ROUNDING
    # Where the large spheres leave a doubt, the fine ones must settle it.
    doubtful = np.flatnonzero(rough_mm < 0)
    for pose_mm in fine_centres_mm(path[doubtful[:: 1 + len(doubtful) // 25]]):
        assert least_gap_mm(pose_mm) >= -ROUNDING
    low_mm = fine_centres_mm(path[(centres_mm[..., 2] - limits.table_mm < room_mm).any(axis=1)])
    heights_mm = (low_mm[..., 2] - SKELETON.fine.radii_mm)[:, SKELETON.fine.links > 1]
    assert (heights_mm >= limits.table_mm + limits.clearance_mm - ROUNDING).all()
    for box in limits.keep_out:
        nearest_mm = np.clip(centres_mm, box.low_mm, box.high_mm)
        assert (np.linalg.norm(centres_mm - nearest_mm, axis=2) >= room_mm).all()


@settings(max_examples=50)
@given(commands, st.sampled_from([250, 250, 60]), st.sampled_from([0, 40]), st.booleans())
def test_no_series_of_commands_gets_past_the_gate(commands, tip_speed_mm_s, table_mm, boxes):
    limits = ArmSettings(tip_speed_mm_s=tip_speed_mm_s, table_mm=table_mm, keep_out=[MUG, SHELF] * boxes)

    assert_within_every_limit(follow(Gate(Workspace(SKELETON, limits), HOME), commands), limits)


def test_a_long_wild_run_hits_everything_and_breaks_nothing():
    limits, chance = ArmSettings(keep_out=[MUG, SHELF]), np.random.default_rng(0)
    gate = Gate(Workspace(SKELETON, limits), HOME)
    path, refusals = [HOME], set()
    for _ in range(70):
        target = chance.uniform(-115, 115, 6)
        for _ in range(chance.integers(1, 200)):
            path.append(gate.step(target))
            refusals.add(gate.refusal)

    assert_within_every_limit(np.array(path), limits)
    assert refusals == {None, "a joint's limit", "the table", "the arm itself", "the mug", "the shelf"}


def test_the_quick_search_among_the_fine_spheres_misses_no_pair():
    chance = np.random.default_rng(0)
    for spread_deg in (0.1, 1, 20) * 4:
        folded = chance.normal((0, -90, 88, 70, 0, 0), (30, 8, 6, 15, 60, 10))
        centres_mm = fine_centres_mm(chance.normal(folded, spread_deg, (4, 6)))

        expected_mm = [min(least_gap_mm(pose_mm), CLOSE_MM) for pose_mm in centres_mm]
        assert SKELETON.fine.self_clearance_mm(centres_mm) == pytest.approx(expected_mm, abs=1e-4)


def test_a_safe_target_is_reached_briskly_and_with_hardly_any_overshoot():
    target = np.array([40.0, -20, 0, 10, 90, 60])
    path = follow(Gate(Workspace(SKELETON, ArmSettings()), HOME), [(target, 100)])

    assert path[-1] == pytest.approx(target, abs=0.01)
    assert ((path - target) * np.sign(target - HOME) < 0.2).all()


@pytest.mark.parametrize("nonsense", [[np.nan] * 6, [0, 0, 0, 0, 0, np.inf], [0, 0], []])
def test_a_target_that_is_not_a_pose_brings_the_arm_to_rest(nonsense):
    gate = Gate(Workspace(SKELETON, ArmSettings()), HOME)
    path = follow(gate, [(np.zeros(6), 20), (nonsense, 20)])

    assert (path[-1] == path[-5]).all()
    assert gate.refusal == "a target that is not a pose"


def test_a_calibrated_range_narrows_the_joints_limits():
    workspace = Workspace(SKELETON, ArmSettings(), np.array([[-20.0, 15.0], *[[-180.0, 180.0]] * 5]))
    path = follow(Gate(workspace, HOME), [(HOME + np.eye(6)[0] * 90, 100)])

    assert 14.9 < path[:, 0].max() <= 15


@pytest.mark.parametrize(
    "start", [(0, -104, 97, 70, 0, -10), (30, -70, 83, 62, 0, 0), (0, 40, 10, -20, 0, 0)]
)
def test_from_a_forbidden_pose_the_arm_may_get_out_but_no_further_in(start):
    workspace, start = Workspace(SKELETON, ArmSettings()), np.array(start, dtype=float)
    assert workspace.obstacle_at(start[None])
    gate = Gate(workspace, start)

    path = follow(gate, [(start + 3 * (start - HOME), 50), (HOME, 200)])

    clearances_mm = workspace.clearances_mm(path)
    assert (clearances_mm.min(axis=0) >= np.minimum(clearances_mm[0] - ESCAPE_SLACK_MM, 0)).all()
    assert (path >= np.minimum(start, workspace.low_deg)).all()
    assert (path <= np.maximum(start, workspace.high_deg)).all()
    assert path[-1] == pytest.approx(HOME, abs=0.1)
