from math import sin

import pytest

from mien.models.face.expression import ACTIONS, Mouth, Neutral

AT_REST = {name: action.neutral for name, action in ACTIONS.items()}


def after(seconds, actions, neutral=None):
    neutral = neutral or Neutral()
    for _ in range(seconds * 5):
        neutral.learn(AT_REST | actions, 0.2)
    return neutral


def test_a_face_at_rest_is_neutral_and_calm():
    assert Neutral().affect(AT_REST) == (0, 0.2)


@pytest.mark.parametrize(
    "actions",
    [{"brows_down": 0.7, "lips_pressed": 0.4}, {"frown": 0.2, "inner_brows_up": 0.5, "chin_up": 0.6}],
    ids=["scowl", "grief"],
)
def test_unhappy_actions_read_as_negative(actions):
    assert Neutral().affect(AT_REST | actions)[0] < -0.3


def test_brows_that_are_high_all_along_are_not_sorrow():
    assert Neutral().affect(AT_REST | {"inner_brows_up": 0.7, "outer_brows_up": 0.8})[0] == 0


def test_a_strangers_smile_is_still_a_smile_after_a_minute():
    assert after(60, {"smile": 0.85}).affect(AT_REST | {"smile": 0.85})[0] > 0.5


def test_a_resting_face_that_curves_up_or_has_low_brows_becomes_that_persons_neutral():
    for resting in ({"smile": 0.25}, {"brows_down": 0.45}):
        assert after(240, resting).affect(AT_REST | resting)[0] == pytest.approx(0, abs=0.06)


def test_a_slight_scowl_counts_only_once_the_persons_neutral_is_known():
    scowl = AT_REST | {"brows_down": 0.32}

    assert Neutral().affect(scowl)[0] == 0
    assert after(180, {}).affect(scowl)[0] < -0.15


def test_the_neutral_recovers_soon_after_a_long_smile():
    neutral = after(45, {}, after(300, {"smile": 0.9}))

    assert neutral.affect(AT_REST)[0] == pytest.approx(0, abs=0.03)


def talk(held_smile):
    mouth = Mouth()
    for frame in range(45):
        syllable = abs(sin(frame / 30 * 12))
        moving = {
            "jaw_open": 0.4 * syllable,
            "smile": held_smile + 0.3 * syllable,
            "frown": 0.2 * (1 - syllable),
        }
        mouth.note(frame / 30, AT_REST | moving)
    return mouth


def test_the_mouths_movement_in_speech_is_not_emotion():
    assert talk(0.03).talking
    assert Neutral().affect(talk(0.03).without_speech()) == pytest.approx((0, 0.2), abs=0.05)


def test_a_smile_that_is_held_through_speech_counts():
    assert Neutral().affect(talk(0.6).without_speech())[0] > 0.4


def test_a_mouth_that_opens_once_is_not_talking():
    mouth = Mouth()
    for frame in range(30):
        mouth.note(frame / 30, {"jaw_open": min(frame / 20, 0.6)})

    assert not mouth.talking
