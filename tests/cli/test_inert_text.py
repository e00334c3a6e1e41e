"""People's text neither commands the terminal nor passes for a line of Mien's."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien.language.inert import inert, inert_json
from tests.support import mien, script_file

CODES = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e\u2066"
FORGERY = "\nMien  forged\rMien  forged"
ACTIVE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|^Mien  forged", re.MULTILINE)


def assert_inert(output, holding):
    assert holding in output
    assert not ACTIVE.search(output)


def printed(*arguments):
    result = mien(*arguments)
    return result.stdout + result.stderr


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inert")
    lines = [f"Make a note that lane 4 {CODES}is bent{FORGERY}", f"My cat is called Peb{CODES}ble"]
    script = script_file(folder, *({"t": at_s, "say": line} for at_s, line in enumerate(lines)))
    talk = printed("simulate", script, "--llm", "none", "--state", folder, "--record", folder / "talk.mcap")
    assert_inert(talk, "lane 4")
    return folder


def test_what_was_said_stays_inert_wherever_it_is_shown_again(folder):
    (folder / "document.md").write_text(
        f"# Stain {CODES}\n\n1. Add {CODES}dye.\n2. Wait.\n", encoding="utf-8"
    )
    (folder / "line.txt").write_text(f"I am so sorry {CODES}about that.\n", encoding="utf-8")
    commands = {
        ("practice", "--script", folder / "line.txt", "--llm", "none"): "so sorry",
        ("sense", "text", folder / "line.txt"): "so sorry",
        ("replay", folder / "talk.mcap"): "lane 4",
        ("notes", "--state", folder): "lane 4",
        ("notes", "--state", folder, "--out", folder / "notes.md"): "",
        ("memory", "list", "--state", folder): "Peb",
        ("memory", "export", "--state", folder): "Peb",
        ("documents", "check", folder / "document.md"): "Stain",
        ("report", folder / f"missing{CODES}{FORGERY}"): "missing",
    }
    with ThreadPoolExecutor(2) as pool:
        outputs = list(pool.map(lambda command: printed(*command), commands))

    for output, holding in zip(outputs, commands.values(), strict=True):
        assert_inert(output, holding)
    assert_inert((folder / "notes.md").read_bytes().decode(), "lane 4")


@given(st.text(st.characters(max_codepoint=0x2100) | st.characters(categories=["Cs"])))
def test_any_text_becomes_one_line_that_can_be_written_and_json_loses_none_of_it(text):
    assert len(inert(text).encode().decode().splitlines()) <= 1
    assert not ACTIVE.search(inert(text) + inert_json(text))
    assert json.loads(inert_json(text)) == json.loads(json.dumps(text))


def test_other_scripts_and_joined_emoji_are_kept():
    text = "第三泳道　می\u200cخواهم 👩\u200d🔬 5\xa0µL"

    assert inert(text) == text
