import pytest
import scservo_sdk
from hypothesis import given
from hypothesis import strategies as st

from mien.actuators.arm.feetech import codec
from mien.actuators.arm.feetech.codec import Reply, ReplyDecoder
from tests.actuators.arm.bench import Bench

POSITION_REPLY = bytes.fromhex("FF FF 01 04 00 18 05 DD")


class Wire(scservo_sdk.PortHandler):
    """Keeps what the maker's SDK would send."""

    def __init__(self):
        super().__init__("unused")
        self.sent = b""

    def clearPort(self):
        pass

    def writePort(self, packet):
        self.sent += bytes(packet)
        return len(packet)


def test_packets_match_the_makers_examples():
    goals = {1: codec.GOAL.encode(2048), 2: codec.GOAL.encode(1024)}

    assert codec.read(1, 56, 2) == bytes.fromhex("FF FF 01 04 02 38 02 BE")
    assert codec.sync_write(42, goals) == bytes.fromhex("FF FF FE 0A 83 2A 02 01 00 08 02 00 04 39")
    assert codec.sync_read(range(1, 7), 56, 8) == bytes.fromhex("FF FF FE 0A 82 38 08 01 02 03 04 05 06 20")
    assert ReplyDecoder().feed(POSITION_REPLY) == [Reply(1, 0, (1304).to_bytes(2, "little"))]


@given(st.dictionaries(st.integers(0, 253), st.binary(min_size=7, max_size=7), min_size=1, max_size=6))
def test_packets_are_byte_for_byte_the_makers_sdks(contents):
    sdk = scservo_sdk.sms_sts(wire := Wire())
    request = scservo_sdk.GroupSyncRead(sdk, 56, 15)
    for servo, content in contents.items():
        sdk.groupSyncWrite.addParam(servo, list(content))
        request.addParam(servo)
    sdk.groupSyncWrite.txPacket()
    request.txPacket()

    assert wire.sent == codec.sync_write(41, contents) + codec.sync_read(contents, 56, 15)


def test_the_drivers_goal_is_the_makers_sdks_followed_by_the_torque_limit(tmp_path, bus):
    Bench(tmp_path, bus).run(1)
    address, contents = bus.log.writes[-1]
    sdk = scservo_sdk.sms_sts(wire := Wire())
    for number, servo in enumerate(bus.servos, start=1):
        sdk.SyncWritePosEx(number, servo.word(42), servo.word(46), servo.registers[41])
    sdk.groupSyncWrite.txPacket()

    assert wire.sent == codec.sync_write(address, {number: each[:-2] for number, each in contents.items()})
    assert [int.from_bytes(each[-2:], "little") for each in contents.values()] == [700] * 5 + [500]


def test_the_makers_sdk_can_drive_the_test_double(live_bus):
    port = scservo_sdk.PortHandler(str(live_bus.port))
    port.setPacketTimeout = lambda _: port.setPacketTimeoutMillis(10_000)
    assert port.openPort()
    sdk = scservo_sdk.sms_sts(port)

    assert sdk.ping(3) == (777, 0, 0)
    assert sdk.ReadPos(1) == (2045, 0, 0)
    assert sdk.WritePosEx(1, 2100, 20, 50) == (0, 0)
    assert live_bus["shoulder_pan"].goal_deg == pytest.approx(55 * 360 / 4095)
    port.closePort()


def test_signs_are_sign_and_magnitude():
    assert codec.LOAD.decode(bytes([0x64, 0x04])) == -100
    assert codec.HOMING_OFFSET.encode(-1) == bytes([0x01, 0x08])


@given(st.integers(-2047, 2047))
def test_signs_agree_with_the_makers_sdk(offset):
    word = int.from_bytes(codec.HOMING_OFFSET.encode(offset), "little")

    assert scservo_sdk.sms_sts(Wire()).scs_tohost(word, 11) == offset


@given(st.lists(st.sampled_from(b"\xff\xff\x01\x04\x27\xfe") | st.integers(0, 255)), st.integers(1, 20))
def test_the_decoder_finds_its_way_back_after_noise_however_the_bytes_arrive(noise, chunk):
    stream, decoder = bytes(noise) + POSITION_REPLY * 12, ReplyDecoder()

    chunks = [stream[start : start + chunk] for start in range(0, len(stream), chunk)]
    replies = [reply for received in chunks for reply in decoder.feed(received)]

    assert replies[-6:] == [Reply(1, 0, b"\x18\x05")] * 6


@pytest.mark.parametrize("bit", range(8 * len(POSITION_REPLY)))
def test_a_reply_with_a_flipped_bit_is_never_believed(bit):
    corrupt = (int.from_bytes(POSITION_REPLY, "big") ^ 1 << bit).to_bytes(len(POSITION_REPLY), "big")

    replies = ReplyDecoder().feed(corrupt + POSITION_REPLY * 8)

    # A wrong length can pass so short a checksum, which is why the driver also checks each reply's size.
    positions = [reply for reply in replies if len(reply.content) == 2]
    assert set(positions) == {Reply(1, 0, b"\x18\x05")}
    assert len(positions) in (7, 8)
