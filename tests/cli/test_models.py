import os
from pathlib import Path

import pytest

from tests.support import mien, mien_json, refusal


@pytest.fixture
def offline(tmp_path):
    """The environment of a machine with an empty cache and no network."""
    home = str(tmp_path / "home")
    return os.environ | {"HOME": home, "XDG_CACHE_HOME": home, "HF_HUB_OFFLINE": "1", "MIEN_MODELS": ""}


def test_listing_shows_what_a_profile_lacks_and_writes_nothing(offline, tmp_path):
    rows = mien_json("models", "--profile", "large", env=offline)

    assert [row["job"] for row in rows] == [
        "hearing",
        "hearing",
        "voice",
        "text",
        "recall",
        "language",
        "speakers",
        "face",
    ]
    assert rows[0]["source"] == "openai/whisper-small"
    assert not any(row["ready"] for row in rows)
    assert not list(tmp_path.rglob("models"))


def test_fetching_without_a_network_says_what_to_do(offline):
    assert "MIEN_MODELS" in refusal("models", "fetch", env=offline).splitlines()[-1]


def test_a_filled_folder_is_enough_for_an_offline_machine(offline, tmp_path):
    folder = tmp_path / "carried"
    choice = ("--profile", "small", "--llm", "none")
    # While MIEN_MODELS is set, the face model's publisher is left alone.
    mien_json("models", "fetch", *choice, "--to", folder, env={"MIEN_MODELS": str(tmp_path), **os.environ})
    offline["MIEN_MODELS"] = str(folder)

    rows = [row for row in mien_json("models", *choice, env=offline) if row["job"] != "face"]
    assert [Path(row["path"]).parent for row in rows] == [folder] * 6
    assert mien("say", "Hello.", "--out", tmp_path / "a.wav", env=offline).returncode == 0
