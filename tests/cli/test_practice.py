import json
import os

import cv2
import soundfile

from mien.tools.plots.lettering import paragraphs
from tests.doubles.chat_server import chat_server
from tests.doubles.room import synthetic_speech
from tests.practice.test_rehearsal import GOOD
from tests.support import mien, mien_json, refusal


def script(folder, lines):
    (folder / "turns.txt").write_text("\r\n\r\n".join(lines), encoding="utf-8-sig")
    return folder / "turns.txt"


def test_a_script_plays_up_to_the_deciding_turn_and_saves_its_picture(tmp_path):
    flags = ("--script", script(tmp_path, GOOD["en"] * 2), "--seed", 3, "--state", tmp_path / "state")

    turns = mien_json("practice", *flags, "--picture", tmp_path / "debrief.png")

    assert [turn["turn"] for turn in turns] == list(range(1, len(turns) + 1))
    assert [turn["outcome"] for turn in turns] == [None] * (len(turns) - 1) + ["won"]
    assert cv2.imread(str(tmp_path / "debrief.png")).std() > 5
    assert not (tmp_path / "state").exists()
    assert mien_json("practice", *flags) == turns


def test_the_picture_tells_chinese_characters_and_curly_marks_apart():
    """A font draws one and the same box for all that it lacks."""
    pictures = [paragraphs([text]).tobytes() for text in ("对", "错", "I’m", "I“m", "I?m")]

    assert len(set(pictures)) == len(pictures)


def test_a_model_judges_and_answers_at_its_own_temperatures(tmp_path):
    verdict = json.dumps(
        {"sincerity": 99, "soothing": 20, "solving": 5, "reason": "Fair.", "advice": "Go on."}
    )
    with chat_server(verdict) as server:
        (turn,) = mien_json(
            "practice", "--script", script(tmp_path, ["Sorry."]), "--llm", server.url, "--judge"
        )

    assert (turn["score"], turn["reason"]) == (65, "Fair.")
    assert [(asked["temperature"], asked["max_tokens"]) for asked in server.requests] == [
        (0.2, 300),
        (0.7, 500),
    ]


def test_a_game_on_a_sound_file_ends_after_the_last_reply(tmp_path):
    soundfile.write(tmp_path / "turn.wav", synthetic_speech("I am sorry."), 16_000)
    flags = ("--mic", tmp_path / "turn.wav", "--speaker", "none", "--profile", "small", "--port", 0)

    (turn,) = mien_json("practice", "--live", *flags, "--picture", tmp_path / "debrief.png", timeout=120)

    assert "sorry" in turn["said"].lower()
    assert (tmp_path / "debrief.png").exists()


def test_pipes_carry_utf8_whatever_the_systems_code_page():
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}

    assert "对不起" in mien("practice", "--language", "zh", input="\ufeff对不起。\n", env=windows).stdout


def test_a_crisis_ends_the_game_with_help():
    result = mien("practice", input="I am going to kill myself tonight.\nSorry.\n")

    assert "988" in result.stdout
    assert "score" not in result.stdout


def test_a_broken_scenario_names_what_is_missing(tmp_path):
    (tmp_path / "mine.toml").write_text('title = "Late again"', encoding="utf-8")

    assert "mine.toml: character: Field required" in refusal("practice", "--scenario", tmp_path / "mine.toml")
