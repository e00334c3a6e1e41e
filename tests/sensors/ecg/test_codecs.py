import math
import random
from itertools import takewhile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien.models.heart.estimator import HeartEstimator
from mien.sensors.ecg import packets
from mien.sensors.ecg.boards import Board
from mien.sensors.ecg.lines import LineDecoder
from mien.sensors.ecg.packets import PacketDecoder
from mien.sensors.ecg.serial_source import SampleStream
from mien.signals import Heartbeat
from tests.doubles import ecg_boards as doubles

FORMATS = {
    "olimex": (packets.olimex(0), doubles.p2_packet),
    "cyton": (packets.cyton(0), doubles.cyton_packet),
    "bitalino": (packets.BITALINO, doubles.bitalino_packet),
}


@pytest.mark.parametrize(
    ("packet", "wire", "counter", "value"),
    [
        (packets.olimex(0), "A55A0207 02BC" + "0200" * 5 + "01", 7, 700),
        (packets.BITALINO, "C0C71D", 1, -0.047),
        (packets.cyton(0), "A007 00AEC3 FFEE86" + "00" * 24 + "C0", 7, 1),
        (packets.cyton(1), "A007 00AEC3 FFEE86" + "00" * 24 + "C0", 7, -0.1),
    ],
)
def test_packets_read_as_their_makers_software_reads_them(packet, wire, counter, value):
    assert packet.parse(bytes.fromhex(wire)) == (counter, pytest.approx(value, abs=0.001))


@given(st.sampled_from(list(FORMATS)), st.integers(0, 40), st.integers(1, 100), st.integers(0, 1023))
def test_packets_are_found_from_any_byte_and_in_pieces_of_any_size(name, start, piece, level):
    packet, encode = FORMATS[name]
    wire = b"".join(encode(index, level) for index in range(80))[start:]
    decoder = PacketDecoder(packet)

    samples = [sample for at in range(0, len(wire), piece) for sample in decoder.feed(wire[at : at + piece])]

    assert len(samples) > 60
    assert samples == [(tick, packet.parse(encode(0, level))[1]) for tick in range(len(samples))]


@pytest.mark.parametrize("name", FORMATS)
def test_lost_packets_leave_a_gap_of_their_length(name):
    packet, encode = FORMATS[name]
    wire = b"".join(encode(index, index) for index in range(300) if not 250 <= index < 260)

    samples = PacketDecoder(packet).feed(wire)

    assert samples[-1][0] > 290
    assert all(value == packet.parse(encode(0, int(tick)))[1] for tick, value in samples)


@given(st.lists(st.binary(max_size=400), max_size=8))
def test_any_bytes_at_all_are_survived(chunks):
    for decoder in [LineDecoder(None, "port"), *(PacketDecoder(packet) for packet, _ in FORMATS.values())]:
        ticks = [tick for chunk in chunks for tick, _ in decoder.feed(chunk)]

        assert ticks == sorted(ticks)


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", "{count}"),
        ("", "{count}.00"),
        ("Starting...", "ECG:{count}"),
        ("", ">ecg:{count}"),
        ("", "ECG Value: {count}"),
        ("", "bpm:{millis},ecg:{count}"),
        ("", "Min:0\tMax:1023\tA0:{count}"),
        ("", "{millis},{count}"),
        ("", "0 1023 {count}"),
        ("noise,ecg", "-{count},{count}"),
    ],
)
def test_each_kind_of_sketch_gives_its_counts(header, line):
    counts = [400 + index * 37 % 11 for index in range(60)]
    lines = [header, *(line.format(count=count, millis=4 * index) for index, count in enumerate(counts)), ""]

    samples = LineDecoder(None, "port").feed("\r\n".join(lines).encode())

    assert [value for _, value in samples][-30:] == counts[-30:]


@pytest.mark.parametrize("mark", ["!", "120,!", "Leads off!", "ecg:512,lo:1"])
def test_leads_off_is_a_missing_sample(mark):
    decoder = LineDecoder(None, "port")
    decoder.feed(b"ecg:512,lo:0\n" * 30)

    [(_, value)] = decoder.feed(mark.encode() + b"\r\n")

    assert math.isnan(value)


def over_a_poor_link(board, duration_s, fault_chance):
    """Arrivals every 25 ms, a third of them late by up to 0.15 s."""
    dice, arrived_s, received = random.Random(1), 0.025, b""
    for sent_s, packet in takewhile(lambda sent: sent[0] < duration_s, board.packets()):
        while sent_s > arrived_s:
            yield arrived_s + (dice.uniform(0, 0.02) if dice.random() < 0.3 else 0), received
            arrived_s, received = arrived_s + (0.15 if dice.random() < 0.03 else 0.025), b""
        received += doubles.spoiled(packet, fault_chance, dice)


@pytest.mark.parametrize(
    ("board", "decoder", "rate_hz"),
    [
        (doubles.Sketch(zero=60, gain=200), LineDecoder(None, "port", paced_by_link=True), None),
        (doubles.Sketch("{millis},{count}"), LineDecoder(None, "port", paced_by_link=True), None),
        (doubles.Sketch(rate_hz=125), LineDecoder(None, "port"), None),
        (doubles.Sketch("{millis},{count}", 900, zero=1900, gain=1500), LineDecoder(None, "port"), None),
        (doubles.Olimex(256), PacketDecoder(packets.olimex(0)), None),
        (doubles.Bitalino(), PacketDecoder(packets.BITALINO), 1000),
        (doubles.Cyton(), PacketDecoder(packets.cyton(0)), 250.5),
        (doubles.Cyton(daisy=True), PacketDecoder(packets.cyton(0, daisy=True)), 250),
    ],
)
def test_beats_keep_their_times_over_a_link_that_delays_drops_and_corrupts(board, decoder, rate_hz):
    stream, estimator = SampleStream(Board("board", decoder, rate_hz)), HeartEstimator()

    blocks = filter(None, (stream.feed(*arrival) for arrival in over_a_poor_link(board, 24, 0.001)))
    found = [each for block in blocks for each in estimator.feed(block)]

    beats_s = [each.at_s for each in found if isinstance(each, Heartbeat) and each.at_s > 4]
    assert beats_s == pytest.approx(np.arange(4.4, 23.7, 0.8), abs=0.07)
    last = next(each for each in reversed(found) if not isinstance(each, Heartbeat))
    assert last.rate_bpm == pytest.approx(75, abs=0.7)
    assert last.quality > 0.8


def test_a_reader_that_was_held_up_dates_no_sample_in_the_future():
    """Bytes that were read just before the stall are dated after it, and the backlog follows at once."""
    stream, estimator = SampleStream(Board("board", PacketDecoder(packets.olimex(0)), None)), HeartEstimator()
    arrivals = [
        (max(at_s, 13) if at_s > 10 else at_s, received)
        for at_s, received in over_a_poor_link(doubles.Olimex(256), 30, 0)
    ]

    dated = [(at_s, block) for at_s, received in arrivals if (block := stream.feed(at_s, received))]
    found = [each for _, block in dated for each in estimator.feed(block) if not isinstance(each, Heartbeat)]

    assert max(block.at_s - arrived_s for arrived_s, block in dated) < 0.5
    assert np.all(np.diff([block.at_s for _, block in dated]) > 0)
    assert {round(each.rate_bpm) for each in found if each.rate_bpm} == {75}
    assert found[-1].rate_bpm


def test_a_sketch_that_slows_once_the_leads_are_on_is_timed_afresh():
    stream, estimator = SampleStream(Board("board", LineDecoder(None, "port"), None)), HeartEstimator()
    leads_off = [(index / 40, b"!\r\n" * 12) for index in range(1, 1601)]
    leads_on = [
        (40 + at_s, received) for at_s, received in over_a_poor_link(doubles.Sketch(rate_hz=400), 16, 0)
    ]

    blocks = list(filter(None, (stream.feed(*arrival) for arrival in leads_off + leads_on)))
    found = [each for block in blocks for each in estimator.feed(block) if not isinstance(each, Heartbeat)]

    assert found[-1].rate_bpm == pytest.approx(75, abs=1)
    assert blocks[-1].at_s == pytest.approx(56, abs=0.5)
