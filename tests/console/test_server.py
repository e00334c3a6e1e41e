import asyncio
import json
import socket
import time

import httpx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien.avatar_bridge.frames import PARAMETERS
from mien.console import audience
from mien.console.commands import COMMAND, parse
from mien.console.history import History
from mien.signals import (
    Affect,
    ChatBacklog,
    ChatLine,
    EcgBlock,
    Event,
    EventKind,
    Feedback,
    Latency,
    MienError,
    PushToTalk,
    Reset,
    Say,
    SenseSwitch,
    TripCause,
    Turn,
    Typed,
)
from tests.avatar_bridge.samples import state, write_model, write_runtime
from tests.console.serving import receive, stalled_client, wait_for


def of_type(kind):
    return lambda message: message["type"] == kind


def test_frames_carry_the_standard_ids_and_follow_the_state(served):
    with served.connect("/avatar") as viewer:
        first = receive(viewer)
        served.deliver(state(valence=0.4))
        smiling = receive(viewer, lambda frame: frame["parameters"]["ParamMouthForm"] > 0.5)

    assert first["parameters"].keys() == PARAMETERS.keys()
    assert smiling["t"] > first["t"]


def test_no_frame_is_drawn_while_nobody_watches(served, monkeypatch):
    drawn = []
    monkeypatch.setattr("mien.avatar_bridge.animator.express", lambda affect: drawn.append(affect) or {})
    time.sleep(0.2)
    assert not drawn

    with served.connect("/avatar") as viewer:
        receive(viewer)
    assert drawn


def test_the_face_goes_on_after_frames_that_fail(served, monkeypatch, caplog):
    with served.connect("/avatar") as viewer:
        with monkeypatch.context() as broken:
            broken.setattr("mien.avatar_bridge.animator.FaceAnimator.frame", lambda *_: 1 / 0)
            wait_for(lambda: caplog.records)
            mended_s = served.now_s()
        receive(viewer, lambda frame: frame["t"] > mended_s)

    assert caplog.text.count("could not be drawn") == 1


def test_a_stalled_viewer_holds_up_neither_the_others_nor_the_exit(served):
    with stalled_client(served.port, "/avatar"), served.connect("/avatar") as viewer:
        times_s = [receive(viewer)["t"] for _ in range(150)]  # more than the stalled one's buffers hold
        served.close()

    assert times_s == sorted(set(times_s))


def test_a_console_that_falls_far_behind_is_cut_off(served, monkeypatch):
    monkeypatch.setattr(audience, "MAX_BACKLOG_BYTES", 100_000)
    with stalled_client(served.port, "/console") as stalled:
        served.deliver(*[Say(1, "x" * 100_000, Affect(0, 0, 0))] * 100)
        received = 0
        try:
            while chunk := stalled.recv(1 << 20):
                received += len(chunk)
        except ConnectionResetError:
            pass

    assert received < 100 * 100_000


def test_an_idle_connection_does_not_hold_up_the_exit(served):
    with socket.create_connection(("127.0.0.1", served.port)) as idle:
        httpx.get(served.url, trust_env=False)
        served.close()

        assert idle.recv(1) == b""


def test_a_port_in_use_is_named(serve, served):
    with pytest.raises(MienError, match=f"127.0.0.1:{served.port}: the port is in use"):
        serve(console={"port": served.port})


def test_a_large_texture_arrives_whole(serve, tmp_path):
    model = write_model(tmp_path / "doll")
    texture = np.random.default_rng(0).bytes(30_000_000)
    next((tmp_path / "doll" / "textures").iterdir()).write_bytes(texture)
    served = serve(avatar={"live2d": str(model), "live2d_runtime": str(write_runtime(tmp_path / "runtime"))})

    with httpx.Client(base_url=served.url, trust_env=False, timeout=30) as client:
        folder = client.get("/avatar.json").json()["live2d"]["folder"]
        assert client.get(folder + "texture-0.png").content == texture


def test_a_page_that_opens_late_is_told_how_things_stand(served):
    ecg = EcgBlock(1, 250, np.array([0.5, np.nan], np.float32))
    served.deliver(state(0), state(1, valence=0.3), Turn(1, "hi", "hello", Feedback.NONE), ecg)

    with served.connect("/console") as operator:
        snapshot = receive(operator)

    turn, trace, latest = snapshot["messages"]
    assert [row[:2] for row in snapshot["chart"]] == [[0, 0], [1, 0.3]]
    assert (turn["reply"], trace["samples"], latest["mood"]) == ("hello", [0.5, None], "happy")


def test_what_is_kept_for_late_pages_does_not_grow():
    history, sizes = History(), []
    for second in range(1000, 3001):
        block = EcgBlock(second, 10, np.zeros(10, np.float32))
        for signal in (state(second), Event(second, EventKind.URGENT), Latency(second, "hearing", 1), block):
            history.fold(signal)
        if second in (2000, 3000):
            sizes.append(len(json.dumps(history.snapshot())))

    assert sizes[0] == sizes[1]


def test_commands_become_signals(served):
    with served.connect("/console") as operator:
        operator.send('{"type": "say", "text": " 你好 "}')
        operator.send('{"type": "sense", "sense": "camera", "on": false}')
        operator.send('{"type": "stop"}')
        operator.send('{"type": "reset"}')
        operator.send('{"type": "talk", "pressed": true}')
    wait_for(lambda: len(served.submitted) == 6)

    typed, switch, stop, reset, *talk = served.submitted
    assert (typed, switch) == (Typed("你好"), SenseSwitch("camera", on=False))
    assert (stop.cause, type(reset)) == (TripCause.STOP, Reset)
    assert talk == [PushToTalk(pressed=True), PushToTalk(pressed=False)]  # let go when the page left


@pytest.mark.parametrize(
    "message",
    ["{", "[" * 9000, b"\xff", '{"type": "say", "text": "  "}', '{"type": "say", "text": "\\ud800"}', "null"],
)
def test_a_faulty_command_gets_an_error_and_the_line_stays_open(served, message):
    with served.connect("/console") as operator:
        operator.send(message)
        assert receive(operator, of_type("error"))["message"]
        operator.send('{"type": "ping"}')
        receive(operator, of_type("pong"))

    assert not served.submitted


json_values = st.recursive(st.none() | st.booleans() | st.floats() | st.text(), st.lists, max_leaves=4)
kinds = st.sampled_from(["say", "sense", "request", "event", "talk", "stop"])
fields = st.dictionaries(st.sampled_from(["text", "on", "sense", "id", "body", "pressed"]), json_values)


@given(kinds | json_values, fields)
def test_any_json_is_a_command_or_a_clear_refusal(kind, rest):
    try:
        assert parse(COMMAND, json.dumps({"type": kind, **rest})).type == kind
    except MienError as error:
        assert 0 < len(str(error)) < 400


def test_requests_are_answered_and_a_slow_one_does_not_hold_up_stop(served):
    async def handler(body):
        await asyncio.sleep(body["wait_s"])
        if body["wait_s"] == 0:
            raise MienError("too hasty")
        return ["done"]

    served.add_requests("errand", handler)
    with served.connect("/console") as operator:
        for number, wait_s in enumerate([600, 0, 0.01]):
            body = {"wait_s": wait_s}
            operator.send(json.dumps({"type": "request", "id": number, "name": "errand", "body": body}))
        operator.send('{"type": "stop"}')
        answers = [receive(operator, of_type("answer")) for _ in range(2)]

    assert (answers[0]["error"], answers[1]["body"]) == ("too hasty", ["done"])
    assert wait_for(lambda: served.submitted)[0].cause == TripCause.STOP


def test_input_takes_chat_and_events_but_not_the_breaker(served):
    lines = [{"say": "hello chat"}, {"event": "task_done"}, {"event": "reset"}, {"type": "reset"}]
    served.deliver(ChatBacklog(3))
    with served.connect(f"/input?token={served.token('input')}") as bot:
        for line in lines:
            bot.send(json.dumps(line))
        answers = [receive(bot) for _ in lines]

    typed, event = served.submitted
    assert [answer["ok"] for answer in answers] == [True, True, False, False]
    assert answers[0]["waiting"] == 3
    assert (typed, event.kind) == (ChatLine("hello chat"), EventKind.TASK_DONE)
