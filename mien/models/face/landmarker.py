"""MediaPipe's Face Landmarker on OpenCV: a detector, a mesh of 478 points, then 52 blendshapes."""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import atan2, cos, degrees, hypot, sin
from pathlib import Path

import cv2
import numpy as np

from mien.models.face.face import Box, Face, Picture, nearest_first
from mien.models.face.smile import WEIGHTS, SmileHead, mouth_texture
from mien.signals import MienError, Samples

DETECTOR_SIDE, MESH_SIDE = 128, 256
MESH_MARGIN = 1.5
MOST_CANDIDATES = 3
VIEWS_A_FRAME = 2
# While a clear face is followed, others are tried once in so many frames. The mesh is most of the cost.
RIVALS_EVERY = 5
DETECTED_LOGIT = -0.5  # lenient, since the mesh confirms each face
DOUBTFUL_LOGIT, CLEAR_LOGIT = 1.0, 4.0  # of the mesh's belief that it sees a face
BEYOND_DOUBT = 3.0  # the clarity of an ordinary face that is near
EYE_TRAVEL_DEG = 35  # how far an eye has turned when its blendshape reads 1
AT_CAMERA_DEG = (4, -4)  # what the gaze reads, rightward and upward, in portraits that look into the lens

# The mesh points that the blendshape model takes, in its order.
BLENDSHAPE_POINTS = [
    0, 1, 4, 5, 6, 7, 8, 10, 13, 14, 17, 21, 33, 37, 39, 40, 46, 52, 53, 54, 55, 58, 61, 63, 65, 66, 67, 70,
    78, 80, 81, 82, 84, 87, 88, 91, 93, 95, 103, 105, 107, 109, 127, 132, 133, 136, 144, 145, 146, 148, 149,
    150, 152, 153, 154, 155, 157, 158, 159, 160, 161, 162, 163, 168, 172, 173, 176, 178, 181, 185, 191, 195,
    197, 234, 246, 249, 251, 263, 267, 269, 270, 276, 282, 283, 284, 285, 288, 291, 293, 295, 296, 297, 300,
    308, 310, 311, 312, 314, 317, 318, 321, 323, 324, 332, 334, 336, 338, 356, 361, 362, 365, 373, 374, 375,
    377, 378, 379, 380, 381, 382, 384, 385, 386, 387, 388, 389, 390, 397, 398, 400, 402, 405, 409, 415, 454,
    466, 468, 469, 470, 471, 472, 473, 474, 475, 476, 477,
]  # fmt: skip
FOREHEAD, CHIN, LEFT_CHEEK, RIGHT_CHEEK = 10, 152, 234, 454  # left and right as the picture has them

# Each action is the mean of these outputs of the blendshape model, usually a left and a right.
BLENDSHAPES = {
    "brows_down": [1, 2],
    "inner_brows_up": [3],
    "outer_brows_up": [4, 5],
    "eyes_shut": [9, 10],
    "eyes_down": [11, 12],
    "eyes_left": [13, 16],
    "eyes_right": [14, 15],
    "eyes_up": [17, 18],
    "eyes_wide": [21, 22],
    "jaw_open": [25],
    "frown": [30, 31],
    "lower_lip_down": [34, 35],
    "lips_pressed": [36, 37],
    "chin_up": [42],
    "lip_corners_up": [44, 45],
    "lips_stretched": [46, 47],
    "upper_lip_up": [48, 49],
}


def _anchors() -> Samples:
    """Where each of the detector's 896 outputs is centred, from 0 to 1."""
    grids = [
        (np.indices((cells, cells))[::-1].reshape(2, -1).T.repeat(per_cell, axis=0) + 0.5) / cells
        for cells, per_cell in [(16, 2), (8, 6)]
    ]
    return np.concatenate(grids).astype(np.float32)


@dataclass(frozen=True, slots=True)
class _Mesh:
    box: Box
    clarity: float
    points: Samples  # x, y and depth, in the upright crop
    landmarks: Samples  # x and y, in the picture


class Landmarker:
    valence_error = 0.2

    def __init__(self, task_file: Path, smile_file: Path = WEIGHTS) -> None:
        try:
            with zipfile.ZipFile(task_file) as task:
                self._detector, self._mesh, self._blendshapes = (
                    cv2.dnn.readNetFromTFLite(np.frombuffer(task.read(f"face_{name}.tflite"), np.uint8))
                    for name in ("detector", "landmarks_detector", "blendshapes")
                )
        except (zipfile.BadZipFile, KeyError, cv2.error):
            raise MienError(f"{task_file}: not a whole Face Landmarker file; fetch it again") from None
        self._anchors = _anchors()
        self._turns, self._frames = count(), count()
        self._smile_head = SmileHead(smile_file)

    def find(self, bgr: Picture, followed: Box | None, *, thorough: bool) -> Face | None:
        mesh = self._nearest_clear(bgr, followed, thorough)
        return None if mesh is None else self._describe(bgr, mesh)

    def _nearest_clear(self, bgr: Picture, followed: Box | None, thorough: bool) -> _Mesh | None:
        """A doubtful face, which may be a print on a shirt, gives way to a clearer one behind it."""
        trusted = followed if next(self._frames) % RIVALS_EVERY and not thorough else None
        best = None
        for views in self._searches(bgr, followed, thorough):
            boxes = nearest_first([box for view in views for box in self._detect(bgr, view)], followed)
            boxes.sort(key=lambda box: not (trusted and trusted.holds(box)))
            for mesh in filter(None, (self._fit_mesh(bgr, box) for box in boxes[:MOST_CANDIDATES])):
                if mesh.clarity >= (1 if trusted and trusted.holds(mesh.box) else BEYOND_DOUBT):
                    return mesh
                best = mesh if best is None or mesh.clarity > best.clarity else best
            if best and best.clarity >= 1:
                break
        return best

    def _searches(self, bgr: Picture, followed: Box | None, thorough: bool) -> Iterator[list[Box]]:
        height, width = bgr.shape[:2]
        whole = Box(width / 2, height / 2, max(width, height))
        yield [whole]
        if followed:
            yield [Box(followed.x, followed.y, 3 * followed.side)]
        views = _further_views(whole, width, height)
        first = next(self._turns) * VIEWS_A_FRAME
        yield views if thorough else [views[(first + index) % len(views)] for index in range(VIEWS_A_FRAME)]

    def _detect(self, bgr: Picture, view: Box) -> list[Box]:
        crop = _crop(bgr, view, DETECTOR_SIDE, cv2.BORDER_CONSTANT)
        self._detector.setInput(cv2.dnn.blobFromImage(crop, 1 / 127.5, mean=(127.5,) * 3, swapRB=True))
        logits, offsets = (
            np.asarray(out)[0] for out in self._detector.forward(["classificators", "regressors"])
        )
        likely = np.flatnonzero(logits[:, 0] > DETECTED_LOGIT)
        scores = 1 / (1 + np.exp(-logits[likely, 0]))
        # For each candidate: its centre, its size, then the two eyes.
        points = offsets[likely, :8].reshape(-1, 4, 2) / DETECTOR_SIDE * view.side
        points[:, [0, 2, 3]] += ((self._anchors[likely] - 0.5) * view.side + [view.x, view.y])[:, None]
        boxes = []
        while len(scores):
            best = points[scores.argmax()]
            same = np.linalg.norm(points[:, 0] - best[0], axis=1) <= 0.5 * abs(best[1].max())
            centre, size, eye, other_eye = np.average(points[same], axis=0, weights=scores[same]).tolist()
            roll_rad = atan2(other_eye[1] - eye[1], other_eye[0] - eye[0])
            boxes.append(Box(centre[0], centre[1], max(*size, 1.0), roll_rad))
            points, scores = points[~same], scores[~same]
        return boxes

    def _fit_mesh(self, bgr: Picture, box: Box) -> _Mesh | None:
        view = Box(box.x, box.y, box.side * MESH_MARGIN, box.roll_rad)
        crop = _crop(bgr, view, MESH_SIDE, cv2.BORDER_REPLICATE)
        self._mesh.setInput(cv2.dnn.blobFromImage(crop, 1 / 255, swapRB=True))
        mesh, presence_logit = self._mesh.forward(["Identity", "Identity_1"])
        clarity = (presence_logit.item() - DOUBTFUL_LOGIT) / (CLEAR_LOGIT - DOUBTFUL_LOGIT)
        if clarity <= 0:
            return None
        points = np.asarray(mesh, np.float32).reshape(-1, 3)
        to_picture = _placement(view, MESH_SIDE)
        landmarks = (points[:, :2] @ to_picture[:, :2].T + to_picture[:, 2]).astype(np.float32)
        return _Mesh(box, clarity, points, landmarks)

    def _describe(self, bgr: Picture, mesh: _Mesh) -> Face:
        points, landmarks = mesh.points, mesh.landmarks
        self._blendshapes.setInput(landmarks[None, BLENDSHAPE_POINTS])
        scores = self._blendshapes.forward().ravel()
        actions = {name: float(scores[outputs].mean()) for name, outputs in BLENDSHAPES.items()}
        actions["smile"] = self._smile_head.smile(actions["lip_corners_up"], mouth_texture(bgr, landmarks))

        across, down = points[RIGHT_CHEEK] - points[LEFT_CHEEK], points[CHIN] - points[FOREHEAD]
        yaw_deg = degrees(atan2(across[2], hypot(across[0], across[1])))
        pitch_deg = -degrees(atan2(down[2], hypot(down[0], down[1])))
        gaze_off_deg = hypot(
            yaw_deg + EYE_TRAVEL_DEG * (actions["eyes_right"] - actions["eyes_left"]) - AT_CAMERA_DEG[0],
            pitch_deg + EYE_TRAVEL_DEG * (actions["eyes_up"] - actions["eyes_down"]) - AT_CAMERA_DEG[1],
        )
        return Face(mesh.box, actions, yaw_deg, pitch_deg, gaze_off_deg, mesh.clarity, landmarks)


def _further_views(whole: Box, width: int, height: int) -> list[Box]:
    """The detector sees faces from a tenth to three quarters of its view. These views reach the rest."""
    side = whole.side * 0.4
    columns, rows = (
        np.linspace(side / 2, span - side / 2, int(span / side * 1.5) + 1) for span in (width, height)
    )
    tiles = [Box(float(x), float(y), side) for y in rows for x in columns]
    return [Box(whole.x, whole.y, whole.side * 1.7), *tiles]


def _placement(view: Box, side: int) -> np.ndarray:
    """The affine map from a crop's pixels to the picture's."""
    turn = np.array([[cos(view.roll_rad), -sin(view.roll_rad)], [sin(view.roll_rad), cos(view.roll_rad)]])
    linear = turn * view.side / side
    return np.column_stack([linear, [view.x, view.y] - linear @ [side / 2, side / 2]])


def _crop(bgr: Picture, view: Box, side: int, border: int) -> np.ndarray:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(bgr, _placement(view, side), (side, side), flags=flags, borderMode=border)
