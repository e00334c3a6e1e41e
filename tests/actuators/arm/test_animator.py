import random

import numpy as np
import pytest

from mien.actuators.arm.arm import open_arm
from mien.actuators.arm.cues import Beats, beats_of
from mien.actuators.arm.gestures import read_gestures
from mien.actuators.arm.so101 import SKELETON
from mien.config.sections.arm import ArmSettings, KeepOut
from mien.safety.gate import TICK_S
from mien.safety.latch import Latch
from mien.signals import (
    EventKind,
    FaceReading,
    Gesture,
    MienError,
    SpeechClip,
    Trip,
    TripCause,
    VoiceActivity,
    VoiceCut,
    Voicing,
)
from tests.actuators.arm.bench import GESTURES, Bench, tip_speeds_mm_s, tips_mm

PAN, WRIST, ROLL = 0, 3, 4
FORWARD, LEFT, UP = 0, 1, 2


def settled(folder, **affect):
    bench = Bench(folder)
    bench.feel(**affect)
    bench.run(3)
    return bench


def played(folder, gesture, **affect):
    return settled(folder, **affect).play(gesture)


def test_at_rest_it_breathes_and_faster_when_aroused(tmp_path):
    calm, roused = (settled(tmp_path, arousal=arousal).run(15)[:, 2] for arousal in (0.1, 0.7))
    breaths = [np.count_nonzero(np.diff(np.sign(elbow - elbow.mean()))) / 2 for elbow in (calm, roused)]

    assert 2 < np.ptp(calm) < np.ptp(roused) < 8
    assert 2.5 <= breaths[0] < breaths[1]


@pytest.mark.parametrize(
    ("affect", "axis"), [({"valence": 0.1}, UP), ({"arousal": 0.3}, UP), ({"dominance": 0.5}, FORWARD)]
)
def test_a_change_of_a_tenth_shows_in_the_posture(tmp_path, affect, axis):
    neutral, changed = settled(tmp_path).run(8), settled(tmp_path, **affect).run(8)

    assert np.abs(changed.mean(axis=0) - neutral.mean(axis=0)).max() > 3.5
    assert (tips_mm(changed) - tips_mm(neutral))[:, axis].mean() > 5


@pytest.mark.parametrize("gesture", GESTURES)
def test_arousal_makes_each_gesture_quicker_and_larger(tmp_path, gesture):
    calm, roused = (played(tmp_path, gesture, arousal=arousal) for arousal in (0.1, 0.6))

    assert len(roused) < 0.92 * len(calm)
    assert np.ptp(roused, axis=0).max() > 1.08 * np.ptp(calm, axis=0).max() > 12


def test_valence_lifts_a_gesture_and_smooths_it(tmp_path):
    sad, glad = (played(tmp_path, "shake", valence=valence) for valence in (-0.5, 0.5))
    rises_mm = [tips_mm(path)[:, UP].mean() - tips_mm(path)[0, UP] for path in (sad, glad)]
    jerks = [np.abs(np.diff(path[:, ROLL], 3)).max() for path in (sad, glad)]

    assert rises_mm[1] > rises_mm[0] + 8
    assert jerks[1] < 0.7 * jerks[0]


def test_dominance_gives_a_gesture_reach_and_directness(tmp_path):
    meek, sure = (tips_mm(played(tmp_path, "perk_up", dominance=level)) for level in (0.1, 0.8))

    assert sure[:, FORWARD].max() > meek[:, FORWARD].max() + 40
    assert np.ptp(sure[:, LEFT]) < 2 < 8 < np.ptp(meek[:, LEFT])


def test_it_turns_toward_a_face_and_back_when_the_face_has_gone(sim):
    for _ in range(30):
        sim.loop.take(FaceReading(sim.now_s, present=True, x=0.5, y=0.5))
        [*_, facing_mm] = tips_mm(sim.run(0.1))
    [*_, alone_mm] = tips_mm(sim.run(5))

    assert facing_mm[LEFT] < -50
    assert facing_mm[UP] > alone_mm[UP] + 15
    assert abs(alone_mm[LEFT]) < 5


def test_it_leans_in_while_the_person_speaks(sim):
    sim.loop.take(VoiceActivity(sim.now_s, speaking=True))
    listening = sim.run(3)[-1]
    sim.loop.take(VoiceActivity(sim.now_s, speaking=False))
    after = sim.run(4)[-1]

    assert listening[ROLL] > 15 > 1 > abs(after[ROLL])
    assert tips_mm(listening)[0, FORWARD] > tips_mm(after)[0, FORWARD] + 8


def test_beats_land_on_the_loud_syllables_and_end_when_the_voice_is_cut(tmp_path):
    samples = np.full(4 * 16_000, 0.05, np.float32)
    for at_s in (0.6, 1.8, 3.4):
        samples[round((at_s - 0.04) * 16_000) :][:1280] = 0.5
    speaking, silent = settled(tmp_path), settled(tmp_path)
    speaking.loop.take(beats_of(Voicing(3.5, SpeechClip("synthetic", samples, 16_000, ()))))
    strokes = (speaking.run(3) - silent.run(3))[:, WRIST]
    speaking.loop.take(VoiceCut(6.0))

    for start, stress_s in ((0, 1.1), (90, 2.3)):
        assert (start + strokes[start : start + 90].argmax()) * TICK_S == pytest.approx(stress_s, abs=0.1)
    assert strokes.max() > 2.5 > 1 > np.abs(speaking.run(2) - silent.run(2))[:, WRIST].max()


def test_an_empty_clip_has_no_beats():
    assert beats_of(Voicing(0, SpeechClip("", np.zeros(0, np.float32), 16_000, ()))) == Beats(())


def test_in_a_critical_task_a_gesture_fades_and_nothing_else_plays(sim):
    sim.cue("wave")
    sim.run(2)
    sim.feel(valence=0.5, critical_task=True)
    sim.run(3)
    sim.cue("nod")
    sim.loop.take(Beats((sim.now_s + 1,)))
    sim.loop.take(FaceReading(sim.now_s, present=True, x=1))

    assert np.ptp(sim.run(4), axis=0).max() < 0.001
    sim.feel()
    assert np.ptp(sim.play("nod")[:, WRIST]) > 10


def pester(bench, seconds, seed, spread):
    chance, goals = random.Random(seed), []
    while bench.now_s < seconds:
        if chance.random() < 0.2:
            valence, arousal, dominance = (spread * chance.uniform(-1, 1) for _ in range(3))
            bench.feel(valence, max(0.0, 0.35 + 0.65 * arousal), 0.5 + 0.5 * dominance)
        bench.cue(chance.choice(GESTURES))
        bench.loop.take(FaceReading(bench.now_s, True, x=chance.uniform(-1, 1), y=chance.uniform(-1, 1)))
        bench.loop.take(VoiceActivity(bench.now_s, chance.random() < 0.5))
        bench.loop.take(Beats((bench.now_s + 0.5, bench.now_s + 1.3)))
        goals.append(bench.run(chance.choice([0.04, 0.25, 1, 2, 4])))
    return np.vstack(goals)


def test_blends_are_smooth_however_gestures_interrupt_each_other(tmp_path):
    goals = pester(Bench(tmp_path), 80, seed=1, spread=0.5)
    jerks_deg_s3 = np.abs(np.diff(goals, 3, axis=0)).max(axis=0) / TICK_S**3
    accelerations_deg_s2 = np.array([joint.acceleration_deg_s2 for joint in SKELETON.joints])

    assert (jerks_deg_s3 < accelerations_deg_s2 / 0.06).all()


@pytest.mark.parametrize("crowded", [False, True])
def test_no_flood_of_cues_trips_the_arms_own_rules(tmp_path, crowded):
    wall = KeepOut(low_mm=(-500, 130, 0), high_mm=(500, 200, 600))
    shelf = KeepOut(low_mm=(-500, -500, 360), high_mm=(500, 500, 380))
    bench = Bench(tmp_path, keep_out=[wall, shelf] * crowded, table_mm=60 * crowded)
    goals = pester(bench, 60, seed=2, spread=1)

    assert bench.reasons == ""
    assert 150 < tip_speeds_mm_s(goals).max() <= 250


def test_numbers_that_are_not_numbers_are_ignored(sim):
    sim.feel(valence=float("nan"))
    sim.loop.take(FaceReading(sim.now_s, present=True, x=float("inf")))

    assert np.ptp(sim.play("nod")[:, WRIST]) > 10


def test_a_users_gesture_plays_on_the_event_that_it_names(tmp_path):
    mine = 'version = 1\n[twirl]\nplays_on = ["task_done"]\nmoves = [{ seconds = 1, wrist_roll = 40 }]'
    (tmp_path / "mine.toml").write_text(mine)
    bench = Bench(tmp_path, gestures=str(tmp_path / "mine.toml"))
    bench.run(0.1)
    bench.loop.take(Gesture(0.1, EventKind.TASK_DONE.value))
    rolls_deg = bench.run(3)[:, ROLL]

    assert rolls_deg.max() == pytest.approx(40, abs=4)
    assert rolls_deg[-1] == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[a]\nmoves = [{ seconds = 1, elbow = 4 }]", "a.moves.1: 'elbow' is not one of shoulder_pan"),
        ("[a]\nmoves = [{ seconds = 1 }, { seconds = 0 }]", "a.moves.2.seconds: Input should be greater"),
        ("[a]\nmoves = [{ seconds = 1, gripper = nan }]", "a.moves.1.gripper"),
        ("[a]\nmoves = []", "a.moves: List should have at least 1"),
        ("[a]\nplays_on = ['done']\nmoves = [{ seconds = 1 }]", "a.plays_on: 'done' is not one of"),
        ("version = 2", "version 2 is not known"),
        ("[a\n", "not valid TOML.*line 1"),
    ],
)
def test_a_faulty_gesture_is_refused_by_file_and_place(tmp_path, text, complaint):
    (tmp_path / "mine.toml").write_text(text)

    with pytest.raises(MienError, match=rf"mine\.toml: {complaint}"):
        read_gestures(str(tmp_path / "mine.toml"), SKELETON)


def inline_run(folder, seed, times_s):
    arm = open_arm(ArmSettings(device="sim"), folder, seed=seed, inline=True)
    arm.take(Gesture(0, "wave"))
    return [arm.poll(now_s)[0].joints_deg for now_s in times_s]


def test_inline_one_seed_gives_one_motion(tmp_path):
    times_s = np.arange(0, 3, 0.1)

    assert (
        inline_run(tmp_path, 1, times_s)
        == inline_run(tmp_path, 1, times_s)
        != inline_run(tmp_path, 2, times_s)
    )


def test_inline_a_long_gap_is_skipped_with_its_gestures(tmp_path):
    [joints_deg] = inline_run(tmp_path, 1, [1e9])

    assert joints_deg["wrist_flex"] == pytest.approx(32, abs=4)


def test_inline_a_tripped_arm_stands_still(tmp_path):
    Latch(tmp_path).trip(Trip(0, TripCause.FEEDBACK, "five complaints"))
    first, *later = inline_run(tmp_path, 1, [0, 1, 2, 60])

    assert len(first) == 6
    assert later == [first] * 3
