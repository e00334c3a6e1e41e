"""SmolLM2 or Qwen, in this process."""

from collections.abc import Generator, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile, zip_longest
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer
from tokenizers.decoders import DecodeStream

from mien.config.sections.llm import LlmSettings
from mien.models.language.choose import thread_count
from mien.models.language.context import fit_messages
from mien.models.language.decoder import Decoder, Steering
from mien.models.language.directions import Axes
from mien.models.language.guessing import STOCK_PHRASES, guess_after
from mien.models.language.sampling import Sampler
from mien.models.language.steering import HALF_LIFE_TOKENS, NO_PUSH, Push, Steerer
from mien.models.onnx_session import loading_from
from mien.signals import AskModel, ChatMessage

_CONTEXT_TOKENS = 1536
_SLICE_TOKENS = 32  # of a prompt, between two chances to abandon it


class EmbeddedModel:
    def __init__(self, folder: Path, settings: LlmSettings, axes: Axes | None = None) -> None:
        self._settings = settings
        capacity = (settings.context_tokens or _CONTEXT_TOKENS) + settings.reply_tokens
        with loading_from(folder):
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self.decoder = Decoder(folder, capacity, thread_count(settings))
        # A person who types "<|im_end|>" has typed text, and has not ended their turn.
        self.tokenizer.encode_special_tokens = True
        special = {added.content: token for token, added in self.tokenizer.get_added_tokens_decoder().items()}
        self._start, self._end = special["<|im_start|>"], special["<|im_end|>"]
        self._never_said = [token for token in special.values() if token != self._end]
        self._digits = set(self._encode("0123456789"))
        self._reply_opening = [self._start, *self._encode("assistant\n")]
        if self.decoder.thinks:
            gap = self._encode("\n\n")
            self._reply_opening += [special["<think>"], *gap, special["</think>"], *gap]
        self._turn_opening = [self._start, *self._encode("user\n")]
        self._stock, [self._full_stop] = self._encode(STOCK_PHRASES), self._encode(".")
        self._steerer = Steerer(settings, self.tokenizer, axes)
        self._message_tokens = lru_cache(maxsize=128)(self._encode_message)

    def stream(self, ask: AskModel) -> Generator[str, None, None]:
        return self.generate(self.prompt_tokens(ask.messages), ask.seed, self._steerer.push(ask))

    def warm(self, messages: Sequence[ChatMessage]) -> Iterator[None]:
        return self._prefill([*self._history_tokens(messages), *self._turn_opening])

    def close(self) -> None:
        """Nothing is held but memory."""

    def prompt_tokens(self, messages: Sequence[ChatMessage]) -> list[int]:
        return [*self._history_tokens(messages), *self._reply_opening]

    def generate(self, prompt: Sequence[int], seed: int, push: Push = NO_PUSH) -> Generator[str, None, None]:
        """Steering begins at the prompt's last token, so the prompt's cache serves any steering."""
        tokens = list(prompt)
        for _ in self._prefill(tokens, leave=_SLICE_TOKENS):
            yield ""

        steered = None if push.vector is None else Steering(push.vector, len(tokens) - 1, HALF_LIFE_TOKENS)
        sampler = Sampler(seed, self._settings.temperature, self._digits)
        text = DecodeStream(skip_special_tokens=True)
        while (room := len(prompt) + self._settings.reply_tokens - len(tokens)) > 0:
            guess = self._guess(tokens)[: room - 1]
            rows = self.decoder.run([*tokens, *guess], scored=1 + len(guess), steering=steered).logits
            for logits, guessed in zip_longest(rows, guess):
                logits[self._never_said] = -np.inf
                token = sampler.choose(logits if push.logit_bias is None else logits + push.logit_bias)
                if token == self._end:
                    return
                tokens.append(token)
                yield text.step(self.tokenizer, token) or ""
                if token != guessed:
                    break

    def _guess(self, tokens: Sequence[int]) -> list[int]:
        if not self.decoder.is_quick_in_bulk:
            return []
        return list(takewhile(self._end.__ne__, guess_after(tokens, self._stock, self._full_stop)))

    def _prefill(self, tokens: Sequence[int], leave: int = 0) -> Iterator[None]:
        for done in range(self.decoder.cached(tokens), len(tokens) - leave, _SLICE_TOKENS):
            self.decoder.run(tokens[: done + _SLICE_TOKENS], scored=0)
            yield

    def _history_tokens(self, messages: Sequence[ChatMessage]) -> list[int]:
        budget = self.decoder.capacity - self._settings.reply_tokens - len(self._reply_opening)
        fitted = fit_messages(messages, budget, count=lambda message: len(self._message_tokens(message)))
        return [token for message in fitted for token in self._message_tokens(message)]

    def _encode_message(self, message: ChatMessage) -> list[int]:
        return [self._start, *self._encode(f"{message.role}\n{message.text}"), self._end, *self._encode("\n")]

    def _encode(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text.encode(errors="replace").decode()).ids)
