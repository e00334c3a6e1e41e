"""Wraps the SO-101's links in many small spheres, for the gate's close look at a pose.

The spheres cover the convex hulls of the maker's meshes, which is what MuJoCo collides, and stand out from
them by at most `SLACK_MM`, or by `CLOSE_SLACK_MM` at the fingertips and where the folded arm meets itself.

    python training/fit_arm_shape.py PATH/TO/SO101/scene.xml
"""

import json
import sys
from pathlib import Path

import mujoco
import numpy as np
from scipy.sparse import csr_matrix
from scipy.spatial import ConvexHull, KDTree

from mien.actuators.arm.so101 import SKELETON

OUTPUT = Path(__file__).resolve().parents[1] / "mien/actuators/arm/so101_shape.json"
LINKS = ("base", "shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper")
SLACK_MM, CLOSE_SLACK_MM = 5.5, 2.8
FOLDED_DEG = [(0, lift, 92, 66, roll, 0) for lift in (-98, -88) for roll in (-50, 0)]
MEETS_MM = 9
FINGERS_FROM_MM = 370  # forward of the base, with every joint at zero
SAMPLE_MM, GAP_MM = 1.0, 0.8  # how closely the surface is sampled, and what is added for the gaps between
CANDIDATES = 3000  # centres tried in each hull

chance = np.random.default_rng(0)


def hulls_of(model: mujoco.MjModel, link: int) -> list[ConvexHull]:
    state = mujoco.MjData(model)
    mujoco.mj_fwdPosition(model, state)
    hulls = []
    for geom in np.flatnonzero((model.geom_group == 2) & (model.geom_bodyid == link + 1)):
        mesh = model.mesh(model.geom_dataid[geom])
        vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
        placed = vertices @ state.geom_xmat[geom].reshape(3, 3).T + state.geom_xpos[geom]
        hulls.append(ConvexHull(1000 * placed))
    return hulls


def depths_mm(hull: ConvexHull, points: np.ndarray) -> np.ndarray:
    planes = np.unique(hull.equations.round(4), axis=0)
    parts = np.array_split(points, 1 + len(points) // 2000)
    return np.concatenate([-(part @ planes[:, :3].T + planes[:, 3]).max(axis=1) for part in parts])


def surface_of(hull: ConvexHull) -> np.ndarray:
    corners = hull.points[hull.simplices]
    areas = np.linalg.norm(np.cross(*(corners[:, 1:] - corners[:, :1]).transpose(1, 0, 2)), axis=1)
    count = round(8 * hull.area / SAMPLE_MM**2)
    faces = corners[chance.choice(len(corners), count, p=areas / areas.sum())]
    points = np.einsum("pc,pci->pi", chance.dirichlet([1, 1, 1], count), faces)
    _, kept = np.unique((points // SAMPLE_MM).astype(int) @ [1, 1000, 1000_000], return_index=True)
    return np.vstack([hull.points[hull.vertices], points[kept]])


def met_by(link: int, surfaces: list[np.ndarray]) -> KDTree:
    """Where the other half of the folded arm comes, as this link sees it."""
    points = []
    for frames in SKELETON.frames(np.array(FOLDED_DEG, dtype=float)):
        for other in range(len(LINKS)):
            if (other > 2) != (link > 2) and {other, link} not in ({2, 3}, {2, 4}):
                placed = surfaces[other][::10] @ frames[other, :, :3].T + frames[other, :, 3]
                points.append((placed - frames[link, :, 3]) @ frames[link, :, :3])
    return KDTree(np.vstack(points))


def candidates_in(hull: ConvexHull, met: KDTree) -> np.ndarray:
    centres = chance.uniform(hull.min_bound, hull.max_bound, (4 * CANDIDATES, 3)).round(1)
    # Only a sphere just inside a sharp corner reaches it.
    corners = hull.points[hull.vertices]
    corners = corners[np.unique(corners // 2, axis=0, return_index=True)[1]]
    inward = hull.points[hull.vertices].mean(axis=0) - corners
    inward /= np.linalg.norm(inward, axis=1, keepdims=True)
    centres = centres[depths_mm(hull, centres) > 0][:CANDIDATES]
    centres = np.vstack([centres, *((corners + step_mm * inward).round(1) for step_mm in (1.2, 3, 6))])
    depths = depths_mm(hull, centres)
    close = (centres[:, 0] + depths > FINGERS_FROM_MM) | (met.query(centres)[0] - depths < MEETS_MM)
    slacks = np.where(close, CLOSE_SLACK_MM, SLACK_MM)
    return np.column_stack([centres, depths + slacks - GAP_MM])[depths > 0]


def cover(hulls: list[ConvexHull], points: np.ndarray, met: KDTree) -> list[list[float]]:
    """Greedily, with the points that few spheres reach counting for most."""
    points = points[np.max([depths_mm(hull, points) for hull in hulls], axis=0) < SAMPLE_MM]
    spheres = np.vstack([candidates_in(hull, met) for hull in hulls])
    reached = KDTree(points).query_ball_point(spheres[:, :3], spheres[:, 3])
    starts = np.cumsum([0, *map(len, reached)])
    columns = np.concatenate([np.array(row, dtype=int) for row in reached])
    reaches = csr_matrix((np.ones(starts[-1]), columns, starts), (len(spheres), len(points)))
    counts = np.bincount(columns, minlength=len(points))
    weights, chosen = np.where(counts > 0, 1 / np.sqrt(np.maximum(counts, 1)), 0), []
    while weights.any():
        chosen.append(int((reaches @ weights).argmax()))
        weights[reached[chosen[-1]]] = 0
    for sphere in chosen[::-1]:
        others = [other for other in chosen if other != sphere]
        if np.asarray(reaches[others].sum(axis=0))[0, reached[sphere]].all():
            chosen = others
    spheres = spheres[chosen]
    for point in points[counts == 0].round(1):  # on a sharp edge
        if (np.linalg.norm(spheres[:, :3] - point, axis=1) > spheres[:, 3]).all():
            spheres = np.vstack([spheres, [*point, CLOSE_SLACK_MM - GAP_MM]])
    spheres[:, 3] = np.ceil(10 * (spheres[:, 3] + GAP_MM)) / 10
    return spheres.tolist()


def main(scene: str) -> None:
    model = mujoco.MjModel.from_xml_path(scene)
    hulls = [hulls_of(model, link) for link in range(len(LINKS))]
    surfaces = [np.vstack([surface_of(hull) for hull in own]) for own in hulls]
    shape = {
        name: cover(hulls[link], surfaces[link], met_by(link, surfaces)) for link, name in enumerate(LINKS)
    }
    lines = [f' "{name}": {json.dumps(spheres)}' for name, spheres in shape.items()]
    OUTPUT.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print({name: len(spheres) for name, spheres in shape.items()})


if __name__ == "__main__":
    main(sys.argv[1])
