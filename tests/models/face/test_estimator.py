import cv2
import numpy as np
import pytest

from mien.config.sections.camera import CameraSettings
from mien.models.face.cascades import Cascades
from mien.models.face.estimator import FaceEstimator
from mien.models.face.landmarker import Landmarker
from mien.models.face.specs import fetch_face_model
from mien.sensors.camera_files import open_picture_file
from mien.signals import Event, FaceReading, Frame


@pytest.fixture(scope="module")
def portraits(data):
    """Eight people's neutral and smiling faces."""
    folders = [sorted((data / "face/portraits" / kind).iterdir())[3::6] for kind in ("neutral", "smiling")]
    return [[cv2.imread(str(file)) for file in pair] for pair in zip(*folders, strict=True)]


@pytest.fixture(scope="module")
def landmarker(data, store):
    return FaceEstimator(CameraSettings(), store)


@pytest.fixture
def estimator(landmarker):
    landmarker.restart()
    return landmarker


@pytest.fixture(scope="module")
def faces(portraits, landmarker):
    """The neutral and smiling faces of the person who smiles most."""
    return max(
        portraits, key=lambda pair: glance(landmarker, pair[1]).valence - glance(landmarker, pair[0]).valence
    )


def glance(estimator, bgr):
    estimator.restart()
    return estimator.read(Frame(0.0, bgr))


def scene(*placed):
    """From each portrait, its left edge and its side."""
    room = np.full((480, 640, 3), 170, np.uint8)
    for portrait, left, side in placed:
        room[240 - side // 2 :][:side, left : left + side] = cv2.resize(
            portrait, (side, side), interpolation=cv2.INTER_AREA
        )
    return room


def watch(estimator, pictures, rate_hz=5, *, speaking=False):
    frames = (Frame(index / rate_hz, bgr) for index, bgr in enumerate(pictures))
    return [each for frame in frames for each in estimator.feed(frame, person_speaking=speaking)]


@pytest.mark.parametrize("fallback", [False, True], ids=["landmarker", "cascades"])
def test_smiles_read_higher_than_neutral_faces(portraits, estimator, store, fallback):
    estimator = FaceEstimator(CameraSettings(), store, Cascades()) if fallback else estimator

    neutral, smiling = np.array([[glance(estimator, bgr).valence for bgr in pair] for pair in portraits]).T

    assert abs(np.median(neutral)) < 0.15
    assert np.median(smiling) > 0.4
    assert (smiling > neutral).sum() >= 7


def test_a_stranger_who_smiles_from_the_first_frame_is_seen_to_for_ten_seconds(faces, estimator):
    readings = watch(estimator, [faces[1]] * 20, rate_hz=2)

    assert all(reading.valence > 0.55 and reading.precision > 0.5 and reading.looking for reading in readings)


class CountingFinder(Landmarker):
    looks = 0

    def find(self, *arguments, **options):
        self.looks += 1
        return super().find(*arguments, **options)


def noisy(picture, frames):
    noise = np.random.default_rng(0)
    return [
        np.clip(picture + noise.normal(0, 4, (480, 640, 1)), 0, 255).astype(np.uint8) for _ in range(frames)
    ]


def test_a_still_face_is_looked_at_once_a_second_and_a_smile_in_its_first_frame(faces, store):
    finder = CountingFinder(fetch_face_model(store))
    neutral, smiling = (scene((face, 80, 480)) for face in faces)

    *still, onset = watch(
        FaceEstimator(CameraSettings(), store, finder), noisy(neutral, 14) + noisy(smiling, 1)
    )

    assert finder.looks == 2 + 2 + 1
    assert len(still) == 14
    assert all(reading.present and reading.valence < 0.2 for reading in still)
    assert onset.valence > 0.5


def test_an_empty_room_is_searched_once_a_second_and_a_face_is_found_as_it_enters(faces, store):
    finder = CountingFinder(fetch_face_model(store))
    pictures = noisy(scene(), 22) + noisy(scene((faces[0], 80, 300)), 1)

    readings = watch(FaceEstimator(CameraSettings(), store, finder), pictures)

    assert finder.looks == 10 + 2 + 1
    assert [reading.present for reading in readings] == [False] * 22 + [True]


def test_a_nearer_face_that_joins_a_still_one_is_read_within_a_second(faces, estimator):
    alone, joined = scene((faces[0], 0, 240)), scene((faces[0], 0, 240), (faces[1], 260, 380))

    readings = watch(estimator, [alone] * 8 + [joined] * 5)

    assert readings[7].x < 0 < readings[-1].x


def test_frames_above_the_set_rate_are_skipped(faces, estimator):
    assert [reading.at_s for reading in watch(estimator, [faces[0]] * 30, 30)] == [0, 0.2, 0.4, 0.6, 0.8]


def test_a_flicker_of_a_smile_in_speech_is_not_a_smile(faces, estimator):
    readings = watch(estimator, faces * 3, speaking=True)

    assert max(reading.valence for reading in readings) < readings[0].valence + 0.1


@pytest.mark.parametrize("smiler_is_nearer", [True, False])
def test_the_nearest_of_two_faces_is_read(faces, estimator, smiler_is_nearer):
    far, near = faces if smiler_is_nearer else faces[::-1]

    reading = glance(estimator, scene((far, 10, 230), (near, 260, 370)))

    assert reading.x > 0.2
    assert (reading.valence > 0.4) == smiler_is_nearer


def test_a_distant_face_and_one_that_fills_the_picture_are_found(faces, estimator):
    assert glance(estimator, scene((faces[1], 500, 120))).valence > 0.4
    assert glance(estimator, cv2.resize(faces[1][230:520, 195:485], (64, 64))).valence > 0.4


def test_a_distant_face_that_arrives_later_is_found_within_two_seconds(faces, estimator):
    readings = watch(estimator, [scene(), *[scene((faces[0], 500, 120))] * 12])

    assert all(reading.present for reading in readings[-3:])


def test_there_is_no_evidence_without_a_face_or_in_the_dark(faces, estimator):
    static = np.random.default_rng(0).integers(256, size=(480, 640, 3), dtype=np.uint8)

    for bgr in (scene(), static, static[:1, :1], faces[1] // 8):
        reading = glance(estimator, bgr)
        assert (reading.valence, reading.arousal, reading.precision, reading.looking) == (
            None,
            None,
            0,
            False,
        )


def test_a_head_turned_to_the_pictures_right_has_positive_yaw(data, estimator):
    [gif] = (data / "face/webcam").glob("*.gif")
    first = next(open_picture_file(gif).read()).bgr[:, 240:]

    assert glance(estimator, first.copy()).yaw_deg > 10
    assert glance(estimator, first[:, ::-1].copy()).yaw_deg < -10


def test_a_skull_printed_on_a_shirt_does_not_take_the_place_of_its_wearer(data, estimator):
    frames = open_picture_file(data / "face/webcam/brother.mkv", rate_hz=15).read()

    assert all(estimator.read(frame).y > 0.2 for frame in frames)


@pytest.mark.parametrize(
    ("sides", "startles"),
    [([200, 200, 270, 360, 470, 470], 1), ([200, 200, 470, 470], 0), (range(200, 480, 30), 0)],
    ids=["rush", "cut", "walk"],
)
def test_only_a_face_that_rushes_at_the_camera_startles(faces, estimator, sides, startles):
    found = watch(estimator, [scene((faces[0], 320 - side // 2, side)) for side in sides])

    assert sum(isinstance(each, Event) for each in found) == startles
    assert sum(isinstance(each, FaceReading) for each in found) == len(sides)
