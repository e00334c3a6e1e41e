import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcap.reader import make_reader
from mcap.writer import Writer

from mien.recording.reader import open_recording
from mien.recording.replay import Replay
from mien.recording.report.page import write_report
from mien.signals import Gesture, MienError, Say, State, Trip, Turn
from tests.support import mien, mien_json, refusal, script_file

MARKUP = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recording")
    script = script_file(
        folder,
        {"t": 1, "say": MARKUP},
        {"t": 2, "say": "Thank you!"},
        {"t": 3, "event": "stop"},
        {"t": 5, "event": "reset"},
    )
    mien_json("simulate", script, "--no-reply", "--record", folder / "session.mcap")
    return folder / "session.mcap"


def rewritten(recording, target, edit):
    with recording.open("rb") as source, target.open("wb") as stream:
        writer, channels = Writer(stream), {}
        writer.start()
        for _, channel, message in make_reader(source).iter_messages(log_time_order=False):
            if channel.topic not in channels:
                channels[channel.topic] = writer.register_channel(channel.topic, "json", 0)
            fields = json.loads(message.data)
            edit(channel.topic, fields)
            writer.add_message(channels[channel.topic], message.log_time, json.dumps(fields).encode(), 0)
        writer.finish()
    return target


def nudge_the_evidence(topic, fields):
    if topic == "/input/Heard":
        fields["at_s"] += 1e-9


def test_the_slightest_change_of_evidence_fails_the_replay(recording, tmp_path):
    changed = rewritten(recording, tmp_path / "changed.mcap", nudge_the_evidence)

    assert "differ from the recording, the first at 1.0 s" in refusal("replay", changed)


def test_another_persona_differs_without_failing(recording):
    result = mien("replay", recording, "--soul", "streamer")

    assert result.returncode == 0
    assert "the persona is another" in result.stderr


def test_a_later_format_asks_for_an_upgrade(recording, tmp_path):
    later = rewritten(recording, tmp_path / "later.mcap", lambda _, fields: fields.update(format_version=99))

    with pytest.raises(MienError, match="later Mien"):
        Replay(later)


@given(st.floats(0, 1))
def test_a_recording_cut_anywhere_replays_its_start_or_is_refused(recording, share):
    content, cut = recording.read_bytes(), recording.with_name("cut.mcap")
    cut.write_bytes(content[: int(len(content) * share)])
    whole = list(Replay(recording).signals())

    try:
        start = list(Replay(cut).signals())
    except MienError as error:
        assert "cut.mcap" in str(error)
    else:
        assert start == whole[: len(start)]


def test_damage_in_the_middle_is_reported(recording, tmp_path):
    content = bytearray(recording.read_bytes())
    content[300:320] = bytes(20)
    (tmp_path / "damaged.mcap").write_bytes(content)

    assert "damaged.mcap: damaged" in refusal("replay", tmp_path / "damaged.mcap")


def test_the_report_explains_each_turn_and_keeps_words_as_text(recording, tmp_path):
    write_report(recording, tmp_path / "report.html")

    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in page
    assert "<script" not in page
    assert "<b>appraisal</b>" in page
    assert "The breaker tripped" in page


def test_a_synthetic_recording_in_format_1_still_opens_whole():
    signals = [signal for _, signal in Replay(Path(__file__).with_name("synthetic-format-1.mcap")).signals()]

    states = [signal for signal in signals if isinstance(signal, State)]
    heard = [signal.heard for signal in signals if isinstance(signal, Turn) and signal.heard]
    assert heard == ["Thank you!", "My cat is called Pebble.", "What is my cat called?"]
    assert states[-1].at_s == 6
    assert any(state.tripped for state in states)


def test_a_synthetic_recording_of_release_04376f3_replays_the_same_and_gives_a_report(tmp_path):
    sample = Path(__file__).with_name("synthetic-skills-format-1.mcap")
    replay = Replay(sample)
    signals = [signal for _, signal in replay.signals()]
    write_report(sample, tmp_path / "report.html")

    states = [signal for signal in signals if isinstance(signal, State)]
    replies = [signal.reply for signal in signals if isinstance(signal, Turn)]
    assert (replay.compared, replay.differences) == (89, 0)
    assert "You told me: your cat is called Pebble." in replies
    assert "Time's up: your 2 second timer is done." in replies
    assert len({tuple(state.joints_deg.values()) for state in states}) > 2
    assert any(state.tripped for state in states)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "2.5 millilitres is 2500 microlitres." in page
    numbered = page.count('id="turn-')
    assert f"<b>{numbered}</b>turns" in page  # the timer's ringing is not one of them
    assert "The breaker tripped" in page


def test_a_synthetic_recording_in_format_2_opens_whole():
    signals = [signal for _, signal in Replay(Path(__file__).with_name("synthetic-format-2.mcap")).signals()]

    turns = [signal for signal in signals if isinstance(signal, Turn) and signal.heard]
    assert [turn.speaker for turn in turns] == ["Ana"] * 6
    assert "29.22 grams" in turns[4].reply
    assert [receipt.intent.value for receipt in turns[5].receipts] == ["alert.set"]
    assert any(signal.tripped for signal in signals if isinstance(signal, State))


@pytest.mark.parametrize("name", ["synthetic-format-1.mcap", "synthetic-format-2.mcap"])
def test_another_builds_recording_is_shown_as_it_was_recorded(name):
    sample, told = Path(__file__).with_name(name), State | Turn | Say | Trip
    recorded = [entry.signal for entry in open_recording(sample)[1] if not entry.is_input]

    shown = [signal for _, signal in Replay(sample).as_recorded()]

    assert [one for one in shown if isinstance(one, told)] == [
        one for one in recorded if isinstance(one, told)
    ]
    assert any(isinstance(one, Gesture) for one in shown)
