import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Idle threads of NumPy and Whisper would spin on the core that the other worker needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
# Any folder will do where that one is missing: naming one keeps the face model from being fetched.
os.environ["MIEN_MODELS"] = str(SHARED / "models" if SHARED.exists() else Path(__file__).parent / "doubles")


@pytest.fixture(scope="session", autouse=True)
def private_data_folder(tmp_path_factory):
    """Keeps a command that is given no --state out of the developer's own state folder."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def data() -> Path:
    if not SHARED.exists():
        pytest.skip("needs the public recordings in ../shared/data")
    return SHARED / "data"


@pytest.fixture(scope="session")
def store():
    from mien.models.store import ModelStore

    return ModelStore()


@pytest.fixture(scope="session")
def speaker_model(store):
    from mien.models.speakers.specs import speaker_folder

    return speaker_folder(store) or pytest.skip("needs the speaker model: make speaker-model")


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="Count a skipped test as a failure.")


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and session.config.getoption("--fail-on-skip"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
