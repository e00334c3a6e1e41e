"""Frames in; the nearest person's presence, pose and expression out."""

import logging
from collections import deque
from collections.abc import Mapping
from math import inf

import cv2
import numpy as np

from mien.config.sections.camera import CameraSettings
from mien.models.face.cascades import Cascades
from mien.models.face.expression import Mouth, Neutral
from mien.models.face.face import Box, Face, FaceFinder, Picture
from mien.models.face.landmarker import Landmarker
from mien.models.face.specs import FACE_MODEL, fetch_face_model
from mien.models.face.stillness import StillFace, StillRoom
from mien.models.store import ModelStore
from mien.signals import Event, EventKind, FaceReading, Frame

log = logging.getLogger(__name__)

LOOKING_DEG = 25
SAME_PERSON_S = 60.0  # a face that returns later than this may be somebody else's
FOLLOW_S = 1.0
SPEAKING_PRECISION = 0.6
LOOMING_S, LOOMING_GROWTH, LOOMING_SHARE = 0.65, 1.6, 0.3
STARTLE_GAP_S = 2.0
LOOK_EVERY_S = 1.0
# Before resting. An expression that has begun may go on, and the search for a distant face takes many looks.
LOOKS_AT_A_FACE, LOOKS_AT_A_ROOM = 2, 10

# Evidence fades from full at the first value to none at the second.
YAW_DEG = (25, 45)
PITCH_DEG = (25, 45)
BRIGHTNESS = (
    70,
    40,
)  # of the face's brightest parts, out of 255, so that dark skin is not taken for darkness
SIDE_PX = (44, 20)


def _load_finder(store: ModelStore) -> FaceFinder:
    if task_file := fetch_face_model(store):
        return Landmarker(task_file)
    log.warning(
        "%s is not here, so faces are read with OpenCV's cascades: smiles only, and no head pose. "
        "`mien models` says how to get it.",
        FACE_MODEL,
    )
    return Cascades()


class FaceEstimator:
    def __init__(self, settings: CameraSettings, store: ModelStore, finder: FaceFinder | None = None) -> None:
        self._rate_hz = settings.rate_hz
        cv2.setNumThreads(1)  # its pool spins between frames, and saves little on networks this small
        self._finder = finder or _load_finder(store)
        self.restart()

    def restart(self, neutral: Mapping[str, float] | None = None) -> None:
        """Forgets the person, for another recording. A `neutral` that is given stays fixed."""
        self.face: Face | None = None  # as last seen
        self._known_neutral = neutral
        self._neutral, self._mouth = Neutral(neutral), Mouth()
        self._slot: int | None = None
        self._boxes: deque[tuple[float, Box]] = deque(maxlen=64)
        self._first_frame = True
        self._startled_s = -inf
        self._still: StillFace | StillRoom | None = None
        self._looked_s = -inf
        self._rested = False  # since the last look
        self._looks = 0  # since the picture last changed

    def feed(self, frame: Frame, *, person_speaking: bool) -> list[FaceReading | Event]:
        """For a stream. While the picture shows nothing new, the finder looks only once a second."""
        slot = int(frame.at_s * self._rate_hz + 1e-6)
        if slot == self._slot:
            return []
        self._slot = slot
        reading = self._read(frame, person_speaking, look=self._needs_a_look(frame))
        if self.face and self._looms(frame, self.face.box):
            self._startled_s = frame.at_s
            return [reading, Event(frame.at_s, EventKind.STARTLE)]
        return [reading]

    def read(self, frame: Frame, *, person_speaking: bool = False) -> FaceReading:
        return self._read(frame, person_speaking, look=True)

    def _needs_a_look(self, frame: Frame) -> bool:
        if self._still is None or not self._still.is_in(frame.bgr):
            self._still, self._looks = None, 0
            return True
        settled = self._looks >= (LOOKS_AT_A_FACE if self.face else LOOKS_AT_A_ROOM)
        return not settled or frame.at_s - self._looked_s > LOOK_EVERY_S - 0.5 / self._rate_hz

    def _look(self, frame: Frame, followed: Box | None) -> None:
        # While a face was taken as read, a nearer one may have come.
        thorough = self._first_frame or (self._rested and self.face is not None)
        self.face = face = self._finder.find(frame.bgr, followed, thorough=thorough)
        self._first_frame, self._rested, self._looked_s = False, False, frame.at_s
        self._looks += 1
        if face:
            self._still = StillFace(frame.bgr, face.box) if face.clarity >= 1 else None
        elif not isinstance(self._still, StillRoom):
            self._still, self._looks = StillRoom(frame.bgr), 1

    def _read(self, frame: Frame, person_speaking: bool, *, look: bool) -> FaceReading:
        seen_s, last_box = self._boxes[-1] if self._boxes else (-inf, None)
        absent_s = frame.at_s - seen_s
        followed = last_box if absent_s < FOLLOW_S + 1 / self._rate_hz else None
        if look:
            self._look(frame, followed)
        else:
            self._rested = True
        if (face := self.face) is None:
            return FaceReading(frame.at_s, present=False)
        if absent_s > SAME_PERSON_S or (followed and not followed.holds(face.box)):
            self._neutral, self._mouth = Neutral(self._known_neutral), Mouth()
            self._boxes.clear()
        self._boxes.append((frame.at_s, face.box))

        valence, arousal, precision = None, None, 0.0
        if (quality := _quality(frame.bgr, face)) > 0:
            self._mouth.note(frame.at_s, face.actions)
            speaking = person_speaking or self._mouth.talking
            valence, arousal = self._neutral.affect(
                self._mouth.without_speech() if speaking else face.actions
            )
            precision = quality / (1 + (self._finder.valence_error / 0.25) ** 2)
            if speaking:
                precision *= SPEAKING_PRECISION
            else:
                self._neutral.learn(face.actions, quality * min(max(absent_s, 0), FOLLOW_S))
        height, width = frame.bgr.shape[:2]
        return FaceReading(
            frame.at_s,
            True,
            valence,
            arousal,
            precision,
            x=min(max(2 * face.box.x / width - 1, -1.0), 1.0),
            y=min(max(1 - 2 * face.box.y / height, -1.0), 1.0),
            yaw_deg=face.yaw_deg,
            pitch_deg=face.pitch_deg,
            looking=quality > 0 and face.gaze_off_deg < LOOKING_DEG,
        )

    def _looms(self, frame: Frame, box: Box) -> bool:
        """The face has rushed at the camera, and is now close."""
        if frame.at_s - self._startled_s < STARTLE_GAP_S or box.side < LOOMING_SHARE * min(
            frame.bgr.shape[:2]
        ):
            return False
        sides = [earlier.side for at_s, earlier in self._boxes if frame.at_s - at_s <= LOOMING_S]
        # A size on the way is needed as well, since a single jump is a cut or a detector's slip.
        on_the_way = any(1.1 * sides[0] < side < box.side / 1.1 for side in sides)
        return box.side > LOOMING_GROWTH * sides[0] and on_the_way


def _quality(bgr: Picture, face: Face) -> float:
    patch = cv2.getRectSubPix(bgr, (max(round(face.box.side * 0.7), 1),) * 2, (face.box.x, face.box.y))
    brightness = float(np.percentile(patch[::2, ::2].max(axis=2), 95))
    measures = [
        (abs(face.yaw_deg), YAW_DEG),
        (abs(face.pitch_deg), PITCH_DEG),
        (brightness, BRIGHTNESS),
        (face.box.side, SIDE_PX),
    ]
    return min(face.clarity, 1) * min(
        min(max((value - none) / (full - none), 0.0), 1.0) for value, (full, none) in measures
    )
