"""A server on a real socket that misbehaves in each of the usual ways."""

import json
import select
import socket
import threading
from contextlib import closing, suppress
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from mien.config.sections.llm import LlmSettings
from mien.models.language.chat_protocol import ReplyParser, ServerFault, api_root
from mien.models.language.server import ReplyTooLong, ServerModel
from mien.signals import ChatMessage, MienError
from tests.models.language.asking import ask, reply
from tests.models.language.scripted_server import DONE, Handler, ending, event, greet


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_the_only_model_is_asked_however_the_url_ends(serve, path):
    server, model = serve(greet, path=path)

    assert reply(model, "Hi") == "Hello."
    assert [(path, body["model"]) for path, _, body, _ in server.requests] == [
        ("/v1/chat/completions", "only")
    ]


def test_a_version_elsewhere_in_the_path_is_left_alone():
    assert api_root("https://example.org/v1beta/openai/") == "https://example.org/v1beta/openai"
    assert api_root("http://v100:8000") == "http://v100:8000/v1"


def test_the_key_comes_from_the_environment_and_is_never_shown(serve, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "synthetic-test-key")
    server, model = serve(lambda handler: handler.whole(401, {"error": "synthetic-test-key is wrong"}))

    with pytest.raises(MienError, match="check the key in OPENAI_API_KEY") as refusal:
        reply(model, "Hi")

    assert server.requests[0][1]["Authorization"] == "Bearer synthetic-test-key"
    assert "synthetic-test-key" not in str(refusal.value)


def test_connections_are_kept_alive(serve):
    server, model = serve(greet)

    for _ in range(10):
        reply(model, "Hi")

    assert len({address for *_, address in server.requests}) <= 3


def test_several_models_need_a_choice(serve):
    with pytest.raises(MienError, match=r"small, big.*--llm-model"):
        reply(serve(greet, models=("small", "big"))[1], "Hi")

    assert reply(serve(greet, models=("small", "big"), model="big")[1], "Hi") == "Hello."


def test_roles_alternate_after_one_system_message(serve):
    server, model = serve(greet)

    reply(model, "One", ChatMessage("assistant", "Two"), "Three", ChatMessage("system", "Be brief."), "Four")

    assert [sent["role"] for sent in server.requests[0][2]["messages"]] == [
        "system",
        "user",
        "assistant",
        "user",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>A <b.",
        '<|channel|>commentary to=functions.x<|message|>{"a": 1}<|call|><|channel|>final<|message|>A <b.',
        "<|start|>assistant<|channel|>final<|message|>A <b.<|channel|>analysis<|message|>Done",
        "analysisThe user greets me.assistantfinalA <b.",
        "<|channel>thought\nHm.<channel|>A <b.",
        f"<think>{'Long. ' * 20}</think>A <b.",
    ],
)
def test_reasoning_among_the_words_is_left_out_however_it_is_cut(text):
    for size in range(1, 25):
        parser = ReplyParser()
        stream = b"".join(event(text[at : at + size]) for at in range(0, len(text), size)) + DONE

        assert "".join([*parser.feed(stream), *parser.finish()]) == "A <b."


def test_words_in_typed_parts_are_read(serve):
    parts = [{"type": "thinking", "thinking": [{"text": "Hm."}]}, {"type": "text", "text": "Hello."}]

    assert reply(serve(lambda handler: handler.whole(200, event(parts) + DONE))[1], "Hi") == "Hello."


@pytest.mark.parametrize("end", [DONE, ending("stop"), ending("length")])
def test_either_mark_of_the_end_will_do(serve, end):
    assert reply(serve(lambda handler: handler.whole(200, event("Hello.") + end))[1], "Hi") == "Hello."


def test_a_model_that_is_slow_to_load_is_not_hung_up_on(serve):
    may_finish, loaded = threading.Event(), threading.Event()

    def load(handler):
        may_finish.wait(30)
        if not select.select([handler.connection], [], [], 0.2)[0]:  # the client is still there
            loaded.set()
        greet(handler)

    _, model = serve(load, timeout_s=0.3)
    with pytest.raises(MienError, match="may still be loading"):
        reply(model, "Hi")
    may_finish.set()

    assert loaded.wait(10)


def test_ollama_is_asked_to_load_its_model_before_anyone_speaks(serve):
    server, model = serve(Handler.wait_for_hang_up, is_ollama=True)

    loading = model.warm([ChatMessage("system", "A secret persona.")])

    assert server.waiting.wait(30)
    assert len(list(islice(loading, 70))) == 70  # for as long as the caller cares to wait
    assert [(path, body) for path, _, body, _ in server.requests] == [("/api/generate", {"model": "only"})]


def test_a_server_that_cannot_stream_still_answers(serve):
    _, model = serve(lambda handler: handler.whole(200, {"choices": [{"message": {"content": "Hello."}}]}))

    assert reply(model, "Hi") == "Hello."


def test_a_reply_without_end_is_cut_off(serve):
    _, model = serve(lambda handler: handler.chunks(iter(lambda: event("more "), None)), reply_tokens=10)

    pieces = []
    with pytest.raises(ReplyTooLong, match=r"llm\.reply_tokens"):
        pieces.extend(model.stream(ask("Hi")))

    assert len("".join(pieces)) == 160


def cut_short(handler):
    handler.chunks([event("Hel")])
    handler.close_connection = True


FAULTS = {
    "limiting the rate": lambda handler: handler.whole(429, {"error": {"message": "slow down"}}),
    r"500 \(out of memory\)": lambda handler: handler.whole(500, b"out of\nmemory\x1b"),
    "garbled": lambda handler: handler.whole(200, b'data: {"choices": [\xff\n\n'),
    "no words in it": lambda handler: handler.whole(200, b"<html>Welcome</html>"),
    "failed: too long": lambda handler: handler.whole(200, b'data: {"error": {"message": "too long"}}\n\n'),
    "more than 4 MB": lambda handler: handler.chunks(iter(lambda: b"x" * 65_536, None)),
    "broke off": cut_short,
    "no finish_reason": lambda handler: handler.whole(200, event("Add 15")),
    "mid-sentence": lambda handler: handler.whole(200, event("Add 1.") + ending("length") + DONE),
    "content_filter": lambda handler: handler.whole(200, event("Add") + ending("content_filter") + DONE),
    "whole reply on thinking": lambda handler: handler.whole(200, event("<think>Hm") + ending("length")),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_gives_one_message_and_the_next_turn_works(serve, message):
    server, model = serve(FAULTS[message])

    with pytest.raises(MienError, match=rf"127\.0\.0\.1.*{message}"):
        reply(model, "Hi")

    server.behave = greet
    assert reply(model, "Hi") == "Hello."


def test_a_server_that_only_keeps_the_line_open_is_given_up(serve):
    def stall(handler):
        handler.chunks(b": thinking\n\n" for _ in iter(lambda: handler.server.hung_up.wait(0.05), True))

    with pytest.raises(MienError, match=r"no words for 0\.3 s"):
        reply(serve(stall, timeout_s=0.3)[1], "Hi")


def test_a_dead_server_is_named():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with closing(
            ServerModel(LlmSettings(source=f"http://127.0.0.1:{reserved.getsockname()[1]}"))
        ) as model:
            list(model.warm([]))
            with pytest.raises(MienError, match="cannot be reached"):
                reply(model, "Hi")


def test_closing_the_stream_hangs_up_on_a_silent_server(serve):
    server, model = serve(Handler.wait_for_hang_up)
    stream = model.stream(ask("Hi"))
    while not server.waiting.is_set():
        assert next(stream) == ""

    stream.close()

    assert server.hung_up.wait(30)


@pytest.mark.parametrize(
    "source", ["ollama", "localhost:8080", "http://", "http://a:b@host", "http://host:x"]
)
def test_a_source_that_is_no_plain_url_is_refused(source):
    with pytest.raises(ValidationError):
        LlmSettings(source=source)


@given(st.lists(st.text()), st.integers(1, 40), st.sampled_from([b"\n", b"\r\n"]))
def test_words_survive_any_splitting_of_the_stream(pieces, size, newline):
    stream = (b": hello\n\n" + b"".join(map(event, pieces)) + DONE).replace(b"\n", newline)
    parser = ReplyParser()

    words = [
        word for start in range(0, len(stream), size) for word in parser.feed(stream[start : start + size])
    ]

    assert "".join([*words, *parser.finish()]) == "".join(pieces)
    assert parser.done


KEYS = st.sampled_from(["choices", "delta", "content", "error", "message", "type", "text", "finish_reason"])
SHAPES = st.recursive(
    st.none() | st.integers() | st.text(), lambda part: st.lists(part) | st.dictionaries(KEYS, part)
)


@given(SHAPES)
def test_json_of_any_shape_gives_words_or_a_fault(shape):
    with suppress(ServerFault):
        words = list(ReplyParser().feed(f"data: {json.dumps(shape)}\n".encode()))

        assert all(isinstance(word, str) for word in words)
