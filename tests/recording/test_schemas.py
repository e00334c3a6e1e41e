"""A recording's schemas pass a real viewer's parser, its messages match them, and nothing is lost."""

import json
import os
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from mcap.reader import make_reader

from mien.recording.format import INPUT_TOPICS, OUTPUT_TOPICS, Header, encode
from mien.recording.reader import open_recording
from mien.recording.replay import Replay
from mien.recording.schemas import fields_in, schema_of, to_message
from mien.recording.writer import PartWriter
from mien.signals import AudioBlock, EcgBlock, Frame, State, Step, Turn

HERE = Path(__file__).parent
FOXGLOVE = Path(os.environ.get("XDG_CACHE_HOME", "~/.cache")).expanduser() / "mien-foxglove/index.js"
KINDS = list(dict.fromkeys([Header, *INPUT_TOPICS, *OUTPUT_TOPICS]))
ECG = EcgBlock(1.0, 250.0, np.array([0.5, np.nan, -0.25], np.float32))


@dataclass(frozen=True)
class Awkward:
    """Shapes that a later signal may have."""

    unset: float | None
    set_by_default: float | None = 1.0
    either: int | str | None = None
    gaps: tuple[float | None, ...] = ()
    pairs: tuple[tuple[str, int], ...] = ()
    by_name: dict[str, float | None] = field(default_factory=dict)
    inner: "Awkward | None" = None


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """A released recording's signals, and raw samples, as they are written now."""
    file = tmp_path_factory.mktemp("schemas") / "again.mcap"
    header, entries = open_recording(HERE / "synthetic-format-2.mcap")
    writer = PartWriter(file, header)
    for entry in entries:
        writer.write(entry.at_s, Step(entry.signal, ()) if entry.is_input else entry.signal)
    for raw in (ECG, AudioBlock(1.0, np.zeros(160, np.float32)), Frame(1.0, np.zeros((8, 8, 3), np.uint8))):
        writer.write(1.0, raw)
    writer.finish()
    return file


def channels_of(recording):
    messages = defaultdict(list)
    with recording.open("rb") as stream:
        for schema, _, message in make_reader(stream).iter_messages():
            messages[schema.name, schema.data].append(message.data.decode())
    return [
        {"name": name, "schema": json.loads(schema), "messages": texts}
        for (name, schema), texts in messages.items()
    ]


def test_foxgloves_parser_takes_every_schema_and_message_and_offers_the_joints(recording):
    if not FOXGLOVE.exists():
        pytest.skip("needs Node.js and Foxglove Studio's bundle: see .ci/run")
    unused = [
        {"name": kind.__name__, "schema": schema_of(kind), "messages": []} for kind in (*KINDS, Awkward)
    ]
    channels = json.dumps([*unused, *channels_of(recording)])

    parsed = subprocess.check_output(["node", HERE / "viewer_parser.js", FOXGLOVE], input=channels, text=True)

    offered = json.loads(parsed)
    assert offered["mien.State"] == list(State.__dataclass_fields__)
    assert "valence" in offered["mien.State.affect"]
    assert "shoulder_pan" in offered["mien.State.joints_deg"]


def test_each_message_of_a_recording_matches_its_schema(recording):
    for channel in channels_of(recording):
        validator = Draft202012Validator(channel["schema"])
        for message in channel["messages"][:20]:
            validator.validate(json.loads(message))


def test_a_recording_gives_back_its_signals_and_the_gaps_in_its_ecg(recording):
    *signals, ecg = (entry.signal for entry in open_recording(recording)[1])

    assert signals == [entry.signal for entry in open_recording(HERE / "synthetic-format-2.mcap")[1]]
    np.testing.assert_array_equal(ecg.samples, ECG.samples)


def assert_matches_and_comes_back(signal):
    kind, message = type(signal), to_message(signal)

    Draft202012Validator(schema_of(kind)).validate(json.loads(message))
    assert fields_in(message, kind) == json.loads(encode(signal))


def test_shapes_that_no_viewer_knows_are_kept_all_the_same():
    assert_matches_and_comes_back(Awkward(None, None, None, (None,), (("a", 1),), {"b": None}, Awkward(None)))


@pytest.mark.parametrize("kind", KINDS[1:], ids=lambda kind: kind.__name__)
@settings(max_examples=3, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(drawn=st.data())
def test_any_signal_matches_its_schema_and_comes_back_whole(kind, drawn):
    assert_matches_and_comes_back(drawn.draw(st.from_type(kind)))


def test_a_synthetic_recording_in_format_3_opens_whole():
    signals = [signal for _, signal in Replay(HERE / "synthetic-format-3.mcap").signals()]

    turns = [signal for signal in signals if isinstance(signal, Turn) and signal.heard]
    assert [turn.speaker for turn in turns] == [None, None]
    assert "29.22 grams" in turns[1].reply
    assert any(signal.tripped for signal in signals if isinstance(signal, State))
