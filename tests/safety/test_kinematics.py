"""The gate's own dimensions, against the maker's model in MuJoCo."""

import mujoco
import numpy as np
import pytest
from scipy.spatial import ConvexHull
from scipy.spatial.distance import cdist

from mien.actuators.arm.so101 import SKELETON
from mien.config.sections.arm import ArmSettings
from mien.safety.gate import Workspace

WORKSPACE = Workspace(SKELETON, ArmSettings(clearance_mm=0))
POSES = np.random.default_rng(0).uniform(WORKSPACE.low_deg, WORKSPACE.high_deg, (3000, 6))
BASE, SHOULDER = 1, 2


@pytest.fixture(scope="module")
def model(data):
    spec = mujoco.MjSpec.from_file(str(data / "so101" / "scene.xml"))
    for geom in spec.body("base").geoms:  # the maker gives the base no collision shape
        geom.contype = geom.conaffinity = 1
    return spec.compile()


def posed(model, poses):
    state = mujoco.MjData(model)
    for pose in poses:
        state.qpos[:] = np.radians(pose)
        mujoco.mj_fwdPosition(model, state)
        yield state


def test_the_ranges_are_the_makers(model):
    ranges_deg = np.array([joint.range_deg for joint in SKELETON.joints])

    assert ranges_deg == pytest.approx(np.degrees(model.jnt_range), abs=0.1)


def test_the_tip_is_where_mujoco_puts_it(model):
    tips_mm = [1000 * state.site("gripperframe").xpos for state in posed(model, POSES[:300])]

    assert SKELETON.centres_mm(POSES[:300])[:, -1] == pytest.approx(np.array(tips_mm), abs=0.01)


def test_the_spheres_enclose_the_meshes(model):
    [state], [centres_mm] = posed(model, POSES[:1]), SKELETON.centres_mm(POSES[:1])
    for geom in np.flatnonzero(model.geom_group == 2):
        mesh = model.mesh(model.geom_dataid[geom])
        vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
        vertices_mm = 1000 * (vertices @ state.geom_xmat[geom].reshape(3, 3).T + state.geom_xpos[geom])
        own = model.geom_bodyid[geom] - BASE == SKELETON.links
        outside_mm = np.linalg.norm(vertices_mm[:, None] - centres_mm[own], axis=2) - SKELETON.radii_mm[own]

        assert outside_mm.min(axis=1).max() <= 0, mesh.name


def test_the_fine_spheres_cover_the_hull_of_each_mesh(model):
    [state], fine, chance = posed(model, POSES[:1]), SKELETON.fine, np.random.default_rng(0)
    [centres_mm] = fine.centres_mm(SKELETON.frames(POSES[:1]))
    for link in range(len(SKELETON.joints) + 1):
        hulls = []
        for geom in np.flatnonzero((model.geom_group == 2) & (model.geom_bodyid == link + BASE)):
            mesh = model.mesh(model.geom_dataid[geom])
            vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
            hulls.append(
                ConvexHull(1000 * (vertices @ state.geom_xmat[geom].reshape(3, 3).T + state.geom_xpos[geom]))
            )
        faces = np.vstack([hull.points[hull.simplices] for hull in hulls])
        points = np.einsum("pc,pci->pi", chance.dirichlet([0.5] * 3, len(faces)), faces)
        own = fine.links == link
        uncovered = points[(cdist(points, centres_mm[own]) > fine.radii_mm[own]).all(axis=1)]

        buried = [
            (uncovered @ hull.equations[:, :3].T + hull.equations[:, 3]).max(axis=1) < -0.5 for hull in hulls
        ]
        assert np.any(buried, axis=0).all()


def test_every_collision_in_mujoco_is_forbidden_and_little_else(model):
    touching = np.array(
        [
            any(model.geom_bodyid[contact.geom].max() > SHOULDER for contact in state.contact)
            for state in posed(model, POSES)
        ]
    )
    forbidden = WORKSPACE.clearances_mm(POSES).min(axis=1) < 0

    assert touching.sum() > 500
    assert not (touching & ~forbidden).any()
    assert (forbidden & ~touching).mean() < 0.02


def test_no_part_travels_further_than_the_bound():
    changes_deg = np.random.default_rng(1).normal(size=(len(POSES), 6)) * (POSES[::-1] > 30)
    travels_mm = np.linalg.norm(SKELETON.centres_mm(POSES + changes_deg) - SKELETON.centres_mm(POSES), axis=2)

    assert (travels_mm.max(axis=1) <= [SKELETON.travel_bound_mm(change) for change in changes_deg]).all()
