import re
import subprocess
import sys
from pathlib import Path

import pytest
import soundfile

from mien.tools.demo.story import LINES, OPERATOR_RESETS_AT_S
from tests.support import mien_json, of_type

PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("elsewhere")


@pytest.fixture(scope="module")
def lines(tmp_path_factory, out):
    """What the demo prints when it is run from a wheel."""
    built = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", built], cwd=PROJECT, check=True
    )
    (wheel,) = built.glob("*.whl")
    subprocess.run([sys.executable, "-m", "zipfile", "-e", wheel, built / "installed"], check=True)
    # `python -m` looks in its working folder first, so this runs the wheel's copy.
    return mien_json("demo", "--out", out, cwd=built / "installed")


def test_the_demo_tells_its_story_from_an_installed_wheel(lines, out):
    states, turns = of_type(lines, "state"), of_type(lines, "turn")
    stopped, reset = states[OPERATOR_RESETS_AT_S * 10 - 1], states[OPERATOR_RESETS_AT_S * 10 + 1]
    scolded = next(state for state in states if state["t"] > reset["t"] and state["breaker"] == "tripped")

    assert max(state["valence"] for state in states) > states[0]["valence"] + 0.1
    assert (stopped["breaker"], reset["breaker"]) == ("tripped", "ok")
    assert states[1210]["person"]["arousal"] > states[1020]["person"]["arousal"] + 0.2
    assert [turn["feedback"] for turn in turns].count("negative") == 5
    assert scolded["valence"] < -0.2
    assert states[-1]["breaker"] == "ok"
    assert soundfile.info(out / "reply.wav").duration > 170
    assert "The breaker was reset" in (out / "report.html").read_text(encoding="utf-8")
    assert mien_json("replay", out / "session.mcap") == lines


def test_the_readme_quotes_what_the_demo_says_and_what_mien_answers(lines):
    readme = (PROJECT / "README.md").read_text(encoding="utf-8")
    quoted = re.findall(r"^ *You +(.+)\n *Mien +(.+)$", at_any_time(readme), re.MULTILINE)
    turns = [turn for turn in of_type(lines, "turn") if turn["heard"]]
    talk = [(line.text, at_any_time(turn["reply"])) for line, turn in zip(LINES, turns, strict=True)]

    assert quoted == talk[3:11]


def at_any_time(text):
    return re.sub(r"Noted at [^:]+(:\d\d[^:]*)?:", "Noted:", text)
