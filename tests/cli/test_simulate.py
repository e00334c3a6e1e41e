import json

from tests.doubles.chat_server import chat_server
from tests.support import mien, mien_json, refusal, script_file

STATE_FIELDS = {
    *("t", "valence", "arousal", "dominance", "attitude", "person"),
    *("ignited", "breaker", "reason", "stage", "joints_deg"),
}
TURN_FIELDS = {"heard", "reply", "feedback", "recalled", "crisis"}


def test_each_line_gives_one_object_and_the_stop_holds_until_the_reset(tmp_path):
    script = script_file(
        tmp_path,
        {"t": 4, "say": "Thank you"},
        {"t": 9, "event": "task_failed"},
        {"t": 9, "event": "stop"},
        {"t": 86_400},
        {"t": 86_401, "event": "reset"},
    )

    thanked, failed, stopped, next_day, reset = lines = mien_json("simulate", script, "--no-reply")

    assert [line["t"] for line in lines] == [4, 9, 9, 86_400, 86_401]
    assert thanked.keys() >= STATE_FIELDS | TURN_FIELDS
    assert failed["valence"] < thanked["valence"]
    assert [line["breaker"] for line in lines] == ["ok", "ok", "tripped", "tripped", "ok"]
    assert stopped["reply"]
    assert not next_day.keys() & TURN_FIELDS
    assert next_day["joints_deg"] == stopped["joints_deg"]
    assert reset["reason"] is None


def test_the_prompt_log_holds_what_the_server_was_sent(tmp_path):
    script, log = script_file(tmp_path, {"t": 1, "say": "Tell me about glass."}), tmp_path / "prompts.jsonl"

    with chat_server("Glass is made from sand.") as server:
        (line,) = mien_json("simulate", script, "--llm", server.url, "--log-prompts", log)

    logged = json.loads(log.read_text(encoding="utf-8"))
    assert line["reply"] == "Glass is made from sand."
    assert logged["messages"] == server.requests[0]["messages"]
    assert logged["state"].keys() >= STATE_FIELDS


def test_chat_answers_and_shows_which_streams_ignited(tmp_path):
    typed = "Thank you so much!\n\n/task_failed\n/dance\n"

    result = mien("chat", "--llm", "none", "--state", tmp_path, input=typed)

    assert result.returncode == 0
    assert result.stdout.count("Mien  ") == 1
    assert result.stdout.count("why: ") >= 2
    assert "appraisal" in result.stdout
    assert "/task_done" in result.stderr


def test_a_recording_never_overwrites_the_script(tmp_path):
    script = script_file(tmp_path, {"t": 1})

    assert "named twice" in refusal("simulate", script, "--record", script)
