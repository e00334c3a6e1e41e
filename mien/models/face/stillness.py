"""Tells, for a small share of the cost of reading a picture, that it shows nothing new."""

import cv2
import numpy as np

from mien.models.face.face import Box, Picture
from mien.signals import Samples

# Each cell is the mean of many pixels, so that little of the sensor's noise is left.
FACE_CELLS, ROOM_CELLS = (80, 80), (80, 60)
FACE_MARGIN = 1.1
SWAYS = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))  # in cells
FACE_CHANGE = 0.25  # of the face's own contrast, so that dark skin and dim light hide no change
ROOM_CHANGE = 4.0  # out of 255


class StillFace:
    """A face as it was when last read. A slight sway or a flicker of the light is no change."""

    def __init__(self, bgr: Picture, box: Box) -> None:
        self._box = box
        cells = self._cells_of(bgr)
        self._allowed = FACE_CHANGE * float(cells[20:-20, 20:-20].std())
        self._points = _points(cells)
        # Any blend of these is the same face.
        alike = [np.ones_like(self._points), *(_points(cells, *sway) for sway in SWAYS)]
        self._alike, _ = np.linalg.qr(np.column_stack(alike))

    def is_in(self, bgr: Picture) -> bool:
        change = _points(self._cells_of(bgr)) - self._points
        return bool(np.abs(change - self._alike @ (change @ self._alike)).max() < self._allowed)

    def _cells_of(self, bgr: Picture) -> Samples:
        side = max(round(self._box.side * FACE_MARGIN), 1)
        patch = cv2.getRectSubPix(bgr, (side, side), (round(self._box.x), round(self._box.y)))
        return np.asarray(cv2.GaussianBlur(_grey_cells(patch, FACE_CELLS), (9, 9), 2.0))


class StillRoom:
    """A picture in which no face was found."""

    def __init__(self, bgr: Picture) -> None:
        self._cells = _grey_cells(bgr, ROOM_CELLS)

    def is_in(self, bgr: Picture) -> bool:
        return bool(np.abs(_grey_cells(bgr, ROOM_CELLS) - self._cells).max() < ROOM_CHANGE)


def _grey_cells(bgr: np.ndarray, cells: tuple[int, int]) -> Samples:
    grey = cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return np.asarray(cv2.resize(grey, cells, interpolation=cv2.INTER_AREA), np.float32)


def _points(cells: Samples, right: int = 0, down: int = 0) -> Samples:
    """Every other cell, short of the edges."""
    return cells[3 + down : down - 3 : 2, 3 + right : right - 3 : 2].ravel()
