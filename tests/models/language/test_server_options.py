"""Which fields a request carries, and what happens when a server refuses some."""

import pytest
from pydantic import ValidationError

from mien.config.sections.llm import LlmSettings
from mien.signals import MienError
from tests.models.language.asking import reply
from tests.models.language.scripted_server import DONE, ending, event, greet


def refusing(complaints):
    """Complains of the first field, or field and value, that it finds."""

    def behave(handler):
        sent = [*handler.body, *(f"{name}={value}" for name, value in handler.body.items())]
        if complaint := next((complaints[field] for field in complaints if field in sent), None):
            return handler.whole(400, {"error": {"message": complaint}})
        return greet(handler)

    return behave


def options_sent(server):
    body = server.requests[-1][2]
    return {name: body[name] for name in body.keys() - {"model", "messages", "stream"}}


NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}


def test_a_refused_option_is_left_out_alone_and_for_good(serve):
    server, model = serve(refusing({"temperature": "Unsupported parameter: temperature"}))

    assert [reply(model, "Hi"), reply(model, "Hi")] == ["Hello.", "Hello."]
    assert len(server.requests) == 3
    assert options_sent(server) == {"seed": 0, "max_tokens": 160, **NO_THINKING}


def test_a_reasoning_model_of_openai_gets_the_fields_that_it_takes(serve):
    complaints = {
        "chat_template_kwargs": "Unknown parameter: 'chat_template_kwargs'.",
        "max_tokens": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
        "reasoning_effort=none": "Unsupported value: 'reasoning_effort' does not support 'none'.",
        "temperature": "Unsupported value: 'temperature' does not support 0.5 with this model.",
    }
    server, model = serve(refusing(complaints))

    assert reply(model, "Hi") == "Hello."
    assert options_sent(server) == {"seed": 0, "max_completion_tokens": 160, "reasoning_effort": "low"}


def test_a_refusal_that_names_no_field_is_blamed_on_the_unusual_ones(serve):
    server, model = serve(refusing({"reasoning_effort": "bad request"}))

    assert reply(model, "Hi") == "Hello."
    assert options_sent(server).keys() == {"seed", "max_tokens", "temperature"}


def test_a_refusal_for_another_cause_costs_no_field(serve):
    server, model = serve(refusing({"messages": "the prompt is too long"}))
    with pytest.raises(MienError, match="too long"):
        reply(model, "Hi")

    server.behave = greet
    reply(model, "Hi")

    assert NO_THINKING.keys() <= options_sent(server).keys()


def test_the_users_fields_are_sent_in_place_of_miens_and_never_dropped(serve):
    request = {"top_k": 20, "max_completion_tokens": 99, "reasoning": {"effort": "high"}, "seed": 7}
    server, model = serve(greet, request=request)
    reply(model, "Hi")
    assert options_sent(server) == {"temperature": 0.5, **request}

    server.behave = refusing({"top_k": "unknown field top_k"})
    with pytest.raises(MienError, match="unknown field top_k"):
        reply(model, "Hi")


@pytest.mark.parametrize("fields", [{"messages": []}, {"top_p": float("nan")}, {"when": object()}])
def test_fields_that_cannot_be_sent_are_refused(fields):
    with pytest.raises(ValidationError):
        LlmSettings(request=fields)


def test_a_model_that_cannot_stop_thinking_is_given_room(serve):
    def think(handler):
        thought = b'data: {"choices": [{"delta": {"content": "", "reasoning": "Hmm."}}]}\n\n'
        rest = event("Hello.") + ending("stop") if handler.body["max_tokens"] > 900 else ending("length")
        handler.whole(200, thought + rest + DONE)

    server, model = serve(think)

    assert [reply(model, "Hi"), reply(model, "Hi")] == ["Hello.", "Hello."]
    assert len(server.requests) == 3
