"""Where the parts of a chain of hinges are. Each link is wrapped in spheres."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Pose = Floats  # degrees, one for each joint, from the base outward
Point = tuple[float, float, float]
Sphere = tuple[float, float, float, float]  # x, y, z and radius

IDENTITY = np.eye(4)
GRIPPER = "gripper"  # a joint of this name grips, and shuts toward its low end
CLOSE_MM = 8.0  # the fine spheres measure no gap wider than this


@dataclass(frozen=True, slots=True)
class Joint:
    """A hinge and the link that it turns, as they lie in the base's frame with every joint at zero."""

    name: str
    origin_mm: Point
    axis: Point
    range_deg: tuple[float, float]
    speed_deg_s: float
    acceleration_deg_s2: float
    spheres_mm: tuple[Sphere, ...]


class Skeleton:
    """Links are named after the joint that turns them; the fixed one is "base".

    `fine_spheres_mm`, by link, wrap the same links more tightly, and are asked only near an obstacle.
    """

    def __init__(
        self,
        base_spheres_mm: Sequence[Sphere],
        joints: Sequence[Joint],
        tip: tuple[str, Point],
        may_collide: Mapping[str, Sequence[str]],
        fine_spheres_mm: Mapping[str, Sequence[Sphere]] | None = None,
    ) -> None:
        self.joints = tuple(joints)
        self.names = tuple(joint.name for joint in joints)
        self.gripper = self.names.index(GRIPPER) if GRIPPER in self.names else None
        link_names = ("base", *self.names)
        links = (base_spheres_mm, *(joint.spheres_mm for joint in joints))
        rows = [(link, *sphere) for link, spheres in enumerate(links) for sphere in spheres]
        table = np.array([*rows, (link_names.index(tip[0]), *tip[1], 0)], dtype=float)

        self.links = table[:, 0].astype(int)  # of each sphere; the tip is the last, with no radius
        self.radii_mm = table[:, 4]
        self._centres = np.column_stack([table[:, 1:4], np.ones(len(table))])
        self._twists = np.array([_twist(joint) for joint in joints])
        self._twists_squared = self._twists @ self._twists
        self.fine = FineShape(link_names, fine_spheres_mm, may_collide) if fine_spheres_mm else None
        self._levers_mm_deg = np.radians([self._longest_lever_mm(index) for index in range(len(joints))])

        spheres_of = {name: np.flatnonzero(self.links == link) for link, name in enumerate(link_names)}
        pairs = [
            pair
            for link, others in may_collide.items()
            for other in others
            for pair in product(spheres_of[link], spheres_of[other])
        ]
        self._first, self._second = np.array(pairs, dtype=int).reshape(-1, 2).T
        self._touching_mm = self.radii_mm[self._first] + self.radii_mm[self._second]

    def pose(self, angles_deg: Mapping[str, float]) -> Pose:
        """Joints that are not named stand at zero."""
        return np.array([angles_deg.get(name, 0.0) for name in self.names], dtype=float)

    def centres_mm(self, poses: Floats) -> Floats:
        """Every sphere's centre, and last the tip: (poses, joints) in, (poses, spheres, 3) out."""
        frames = self.frames(poses).take(self.links, axis=1)
        return np.asarray(np.einsum("psij,sj->psi", frames, self._centres))

    def frames(self, poses: Floats) -> Floats:
        """(poses, links, 3, 4): how each link has turned and shifted from where it lies at zero."""
        angles = np.radians(poses)[:, :, None, None]
        turns = IDENTITY + np.sin(angles) * self._twists + (1 - np.cos(angles)) * self._twists_squared
        frames = np.empty((len(poses), len(self.joints) + 1, 4, 4))
        frames[:, 0] = IDENTITY
        for link in range(len(self.joints)):
            np.matmul(frames[:, link], turns[:, link], out=frames[:, link + 1])
        return frames[:, :, :3]

    def self_clearance_mm(self, centres_mm: Floats) -> Floats:
        """For each pose, the least gap between links that could meet; negative where they overlap."""
        apart_mm: Floats = np.take(centres_mm, self._first, 1) - np.take(centres_mm, self._second, 1)
        gaps_mm = lengths(apart_mm) - self._touching_mm
        return np.asarray(gaps_mm.min(axis=1, initial=1e6))

    def travel_bound_mm(self, change_deg: Pose) -> float:
        """No sphere travels further than this for such a change, whatever pose it starts from."""
        return float(self._levers_mm_deg @ np.abs(change_deg))

    def _longest_lever_mm(self, index: int) -> float:
        origins = np.array([joint.origin_mm for joint in self.joints[index:]], dtype=float)
        along_chain = np.concatenate([[0], np.cumsum(lengths(np.diff(origins, axis=0)))])
        links, centres = self.links, self._centres
        if self.fine:
            links, centres = np.append(links, self.fine.links), np.vstack([centres, self.fine.centres])
        carried = links > index
        nearest_joint = links[carried] - index - 1
        beyond = lengths(centres[carried, :3] - origins[nearest_joint])
        return float((along_chain[nearest_joint] + beyond).max())


class FineShape:
    """Hundreds of small spheres: too many to compare each with each."""

    def __init__(
        self,
        link_names: Sequence[str],
        spheres_mm: Mapping[str, Sequence[Sphere]],
        may_collide: Mapping[str, Sequence[str]],
    ) -> None:
        table = np.array([(link, *one) for link, name in enumerate(link_names) for one in spheres_mm[name]])
        self.links, self.radii_mm = table[:, 0].astype(int), table[:, 4]
        self.centres = np.column_stack([table[:, 1:4], np.ones(len(table))])
        self._centres_by_link = [self.centres[self.links == link].T for link in range(len(link_names))]
        groups: dict[tuple[str, ...], list[str]] = {}
        for link, others in may_collide.items():
            groups.setdefault(tuple(others), []).append(link)
        names = np.array(link_names)[self.links]
        self._sides = [[np.flatnonzero(np.isin(names, side)) for side in sides] for sides in groups.items()]

    def centres_mm(self, frames: Floats) -> Floats:
        placed = [frames[:, link] @ centres for link, centres in enumerate(self._centres_by_link)]
        return np.concatenate(placed, axis=2).transpose(0, 2, 1)

    def self_clearance_mm(self, centres_mm: Floats) -> Floats:
        """For each pose, up to `CLOSE_MM`. Quick for poses that are much alike."""
        drift_mm = float(lengths(centres_mm[1:] - centres_mm[0]).max(initial=0))
        reach_mm = self.radii_mm[:, None] + (CLOSE_MM / 2 + drift_mm)
        low, high = centres_mm[0] - reach_mm, centres_mm[0] + reach_mm
        least_mm = np.full(len(centres_mm), CLOSE_MM)
        for ours, theirs in self._sides:
            for _ in range(2):  # keep those of each side that reach into the box around the other
                box_low, box_high = low[theirs].min(0, initial=np.inf), high[theirs].max(0, initial=-np.inf)
                ours, theirs = theirs, ours[((high[ours] >= box_low) & (low[ours] <= box_high)).all(axis=1)]
            if not len(theirs):
                continue
            [first_mm] = gaps_mm = self._gaps_mm(centres_mm[:1], ours, theirs)
            if len(centres_mm) > 1:  # no gap differs from the first pose's by more than twice the drift
                close = first_mm <= min(first_mm.min() + 2 * drift_mm, CLOSE_MM) + 2 * drift_mm
                gaps_mm = self._gaps_mm(centres_mm, ours[close.any(axis=1)], theirs[close.any(axis=0)])
            least_mm = np.minimum(least_mm, gaps_mm.min(axis=(1, 2), initial=CLOSE_MM))
        return least_mm

    def _gaps_mm(self, centres_mm: Floats, ours: NDArray[np.intp], theirs: NDArray[np.intp]) -> Floats:
        first, second = centres_mm[:, ours], centres_mm[:, theirs]
        gaps_mm: Floats = first @ (-2 * second.transpose(0, 2, 1))
        gaps_mm += np.square(lengths(first))[:, :, None] + 1e-6  # so that rounding leaves no square negative
        gaps_mm += np.square(lengths(second))[:, None]
        np.sqrt(gaps_mm, out=gaps_mm)
        gaps_mm -= self.radii_mm[ours, None]
        gaps_mm -= self.radii_mm[theirs]
        return gaps_mm


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("...i,...i", vectors, vectors)))


def longest_steps_mm(centres_mm: Floats) -> Floats:
    """How far the fastest part goes from each pose of a path to the next."""
    return np.asarray(lengths(centres_mm[1:] - centres_mm[:-1]).max(axis=1))


def _twist(joint: Joint) -> Floats:
    """The matrix K for which turning the joint by an angle is I + sin K + (1 - cos) K²."""
    x, y, z = np.array(joint.axis) / np.linalg.norm(joint.axis)
    twist = np.zeros((4, 4))
    twist[:3, :3] = [[0, -z, y], [z, 0, -x], [-y, x, 0]]
    twist[:3, 3] = -twist[:3, :3] @ np.array(joint.origin_mm)
    return twist
