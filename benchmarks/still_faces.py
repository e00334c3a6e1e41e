"""What resting on a still face saves and loses: a stream read as `mien run` does, beside every frame read.

Each portrait's sitter sways under a sensor's noise, and after 2 s begins to smile. The frames between the
two portraits are synthetic, morphed along the optical flow. The thresholds were chosen on the odd sitters.
"""

import argparse
import json
import time
from collections.abc import Iterable, Iterator

import cv2
import numpy as np
from sensing_cost import DATA, SHARED
from start_and_rest import CAMERA_HZ, webcam_view

from mien.config.sections.camera import CameraSettings
from mien.models.face.estimator import FaceEstimator
from mien.models.face.landmarker import Landmarker
from mien.models.face.specs import FACE_MODEL
from mien.models.store import ModelStore
from mien.sensors.camera_files import open_picture_file
from mien.signals import Frame

NEUTRAL_S, SMILING_S = 2.2, 0.4
ONSETS_S = (0.4, 2.0)
ONSET_VALENCE = 0.2  # above the neutral face's


def smiling_frames(neutral: np.ndarray, smiling: np.ndarray, onset_s: float) -> Iterator[Frame]:
    greys = [cv2.cvtColor(portrait, cv2.COLOR_BGR2GRAY) for portrait in (neutral, smiling)]
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST).calc(*greys, None)
    places = np.dstack(np.indices(greys[0].shape, np.float32)[::-1])
    noise = np.random.default_rng(0)
    for index in range(round((NEUTRAL_S + onset_s + SMILING_S) * CAMERA_HZ)):
        at_s = index / CAMERA_HZ
        share = min(max((at_s - NEUTRAL_S) / onset_s, 0.0), 1.0)
        before = cv2.remap(neutral, places - share * flow, None, cv2.INTER_LINEAR)
        after = cv2.remap(smiling, places + (1 - share) * flow, None, cv2.INTER_LINEAR)
        yield Frame(at_s, webcam_view(cv2.addWeighted(before, 1 - share, after, share, 0), at_s, noise))


class Comparison:
    def __init__(self) -> None:
        finders = [Landmarker(SHARED / "models" / FACE_MODEL) for _ in range(2)]
        self._resting, self._full = (FaceEstimator(CameraSettings(), ModelStore(), each) for each in finders)
        self.processor_s = np.zeros(2)

    def valences(self, frames: Iterable[Frame]) -> np.ndarray:
        """A row resting, and a row with every frame read."""
        self._resting.restart()
        self._full.restart()
        rows = []
        for frame in frames:
            began_s = time.process_time()
            resting = self._resting.feed(frame, person_speaking=False)[0]
            between_s = time.process_time()
            rows.append((resting.valence, self._full.read(frame).valence))
            self.processor_s += (between_s - began_s, time.process_time() - between_s)
        return np.array(rows, float).T

    def figures(self, runs: list[np.ndarray]) -> dict[str, float]:
        resting, full = np.hstack(runs)
        share, self.processor_s = self.processor_s[0] / self.processor_s[1], np.zeros(2)
        return {
            "frames": len(full),
            "read_by_only_one": int((np.isnan(resting) != np.isnan(full)).sum()),
            "valence_difference_rms": float(np.sqrt(np.nanmean((resting - full) ** 2))),
            "valence_difference_most": float(np.nanmax(np.abs(resting - full))),
            "share_of_processor_time": float(share),
        }


def frames_late(valences: np.ndarray) -> int | None:
    risen = valences > np.median(valences[1, : round(NEUTRAL_S * CAMERA_HZ)]) + ONSET_VALENCE
    resting, full = (np.append(row, True).argmax() for row in risen)
    return int(resting - full) if risen[1].any() else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sitters", choices=["even", "odd"], default="even")
    parser.add_argument("--light", type=float, default=1.0, help="scales the portraits, and not the noise")
    arguments = parser.parse_args()
    folders = [sorted((DATA / "face/portraits" / kind).iterdir()) for kind in ("neutral", "smiling")]
    pairs = [
        [cv2.convertScaleAbs(cv2.imread(str(file)), alpha=arguments.light) for file in pair]
        for pair in list(zip(*folders, strict=True))[arguments.sitters == "even" :: 2]
    ]
    comparison = Comparison()
    for onset_s in ONSETS_S:
        runs = [comparison.valences(smiling_frames(*pair, onset_s)) for pair in pairs]
        late = [frames for frames in map(frames_late, runs) if frames is not None]
        onsets = {
            "smiles": len(late),
            "seen_later": sum(frames > 0 for frames in late),
            "most_late": max(late),
        }
        print(json.dumps({"onset_s": onset_s, **onsets, **comparison.figures(runs)}))
    clips = [open_picture_file(file, rate_hz=CAMERA_HZ) for file in sorted((DATA / "face/webcam").iterdir())]
    runs = [comparison.valences(clip.read()) for clip in clips]
    print(json.dumps({"webcam_clips": len(runs), **comparison.figures(runs)}))


if __name__ == "__main__":
    main()
