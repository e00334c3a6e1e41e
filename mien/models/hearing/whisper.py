"""Whisper, with the encoder run over the speech alone.

Whisper expects 30 s of sound, and most of its time goes on encoding the silence that fills them. Given
less, it repeats itself, because it never sees the speech end. So the encoder gets the speech and a short
silence, and the decoder gets those states followed by those of a long silence, encoded once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from mien.models.hearing.network import SILENCE_FILE, Network, Search, States, always, special_token
from mien.models.hearing.onnx_network import OnnxNetwork
from mien.models.hearing.processor import choose_processor
from mien.signals import HEARING_RATE_HZ, MienError, Samples

STATE_SAMPLES = 320
WINDOW_SAMPLES = 30 * HEARING_RATE_HZ
PADDING_SAMPLES = round(1.5 * HEARING_RATE_HZ)
SILENT_STATES = 600  # with fewer, the base model starts over now and then
USUAL_RMS = 0.06
MAX_TOKENS_PER_S = 12
CONTEXT_TOKENS = 24
UNSURE_TOKENS = 2  # at the end of a guess, which was made before the sound was whole
RIVAL_ODDS = 0.25
ENGLISH_ONLY_END = 50_256  # the number of the end token, in a Whisper that knows no other language
# Without a sample of the script, Whisper writes half its Mandarin in Traditional characters, unpunctuated.
STYLE_SAMPLES = {"zh": "好的，我们说普通话。"}


@dataclass(frozen=True, slots=True)
class Transcript:
    text: str
    log_probability: float  # the mean for a token
    no_speech: float  # Whisper's own chance that nobody spoke
    ending_share: float  # of the likeliest wordings, those that end a sentence
    rivals: tuple[str, ...] = ()  # other wordings that are nearly as likely


class Whisper:
    def __init__(
        self, folder: Path, language: str = "en", processor: str = "cpu", graphs: Path | None = None
    ) -> None:
        """`folder` holds a CTranslate2 model. On the CPU its `graphs`, if it has any, are quicker."""
        self.language = language
        self._tokenizer = _tokenizer_in(folder)
        self._end = self._special("endoftext")
        multilingual = self._end != ENGLISH_ONLY_END
        if self._tokenizer.token_to_id(f"<|{language}|>") is None or not (multilingual or language == "en"):
            raise MienError(
                f"language: the Whisper model in {folder} does not know {language!r}; try en or zh"
            )
        task = (language, "transcribe") if multilingual else ()
        self._task = [self._special(name) for name in ("startoftranscript", *task)]
        self.processor, self.processor_reason = choose_processor(processor)
        try:
            self._network = self._open(folder, graphs)
            if self.processor == "cuda":
                self._encode(np.zeros(0, np.float32), HEARING_RATE_HZ)  # missing libraries show only now
        except (MienError, RuntimeError) as error:
            if self.processor == "cpu":
                raise
            self.processor, self.processor_reason = "cpu", f"ctranslate2 failed on CUDA: {error}"
            self._network = self._open(folder, graphs)
        self._style = STYLE_SAMPLES.get(language, "")
        self._space = "" if language == "zh" else " "  # before a word
        kept = folder / SILENCE_FILE
        self.silence: States = np.load(kept).astype(np.float32) if kept.exists() else self._encode_silence()

    def encode(self, speech: Samples) -> States:
        """The same states come out whatever the microphone's gain."""
        length = min(WINDOW_SAMPLES, (len(speech) + PADDING_SAMPLES) // STATE_SAMPLES * STATE_SAMPLES)
        return self._encode(_at_usual_level(speech), length)

    def transcribe(
        self, states: States, earlier_words: str = "", guess: str = "", is_wanted: Callable[[], bool] = always
    ) -> Transcript:
        """`guess` is what was heard in the first part of the same sound. It may raise `Abandoned`."""
        silence = self.silence[len(states) :]
        max_tokens = round(MAX_TOKENS_PER_S * len(states) * STATE_SAMPLES / HEARING_RATE_HZ)
        prompt, bare = (
            [*self._prompt(words), self._special("notimestamps")] for words in (earlier_words, "")
        )
        guessed = self._tokens(self._space + guess)[:-UNSURE_TOKENS]
        search = Search(states, silence[:SILENT_STATES], prompt, max_tokens, guessed, is_wanted=is_wanted)
        found = self._network.search(search)
        if len(found.tokens[0]) >= max_tokens:  # it fell into a loop
            afresh = replace(search, silence=silence, prompt=bare, guess=(), may_repeat=False)
            found = self._network.search(afresh)
        texts = [self._tokenizer.decode([n for n in one if n < self._end]).strip() for one in found.tokens]
        totals = np.array(found.log_probabilities) * [max(1, len(tokens)) for tokens in found.tokens]
        odds = np.exp(totals - totals.max())
        ending_share = float(np.average([ends_sentence(text) for text in texts], weights=odds))
        rivals = tuple(text for text, chance in zip(texts[1:], odds[1:], strict=True) if chance >= RIVAL_ODDS)
        return Transcript(texts[0], found.log_probabilities[0], found.no_speech, ending_share, rivals)

    def log_probabilities(
        self, states: States, wordings: Sequence[str], hint: str, earlier_words: str = ""
    ) -> list[float]:
        """Of each wording, after the hint. With nothing to search, each takes one step."""
        tokens = [self._tokens(self._space + wording) for wording in wordings]
        return self._network.log_probabilities(states, self._prompt(earlier_words, hint), tokens)

    def count_tokens(self, word: str) -> int:
        """The more, the less Whisper has met it."""
        return len(self._tokens(f" {word}"))

    def _open(self, folder: Path, graphs: Path | None) -> Network:
        if graphs and self.processor == "cpu":
            return OnnxNetwork(graphs, self._tokenizer)
        from mien.models.hearing.ctranslate_network import CTranslateNetwork

        return CTranslateNetwork(folder, self.processor)

    def _special(self, name: str) -> int:
        return special_token(self._tokenizer, name)

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _prompt(self, earlier_words: str, hint: str = "") -> list[int]:
        context = self._tokens(self._style)
        if hint:
            context += self._tokens(self._space + hint)[-CONTEXT_TOKENS:]
        if earlier_words:
            context += self._tokens(f" {earlier_words}")[-CONTEXT_TOKENS:]
        return [*([self._special("startofprev"), *context] if context else []), *self._task]

    def _encode(self, samples: Samples, length: int) -> States:
        padded = np.zeros(length, np.float32)
        padded[: len(samples)] = samples[:length]
        return self._network.encode(padded)

    def _encode_silence(self) -> States:
        """A moment of sound comes first, since Whisper measures silence against the loudest moment."""
        buzz = (np.arange(HEARING_RATE_HZ // 2) % 128 / 128 - 0.5).astype(np.float32)
        return self._encode(_at_usual_level(buzz), WINDOW_SAMPLES)


def ends_sentence(text: str) -> bool:
    bare = text.rstrip("\"'”’」 ")
    return bare.endswith((".", "?", "!", "。", "？", "！")) and not bare.endswith("..")


def _at_usual_level(speech: Samples) -> Samples:
    frames = speech[: len(speech) // STATE_SAMPLES * STATE_SAMPLES].reshape(-1, STATE_SAMPLES)
    power = frames.var(axis=1)
    if not power.any():
        return speech
    loud_power = power[power >= 0.01 * power.max()].mean()  # pauses do not count
    return speech * np.float32(USUAL_RMS / np.sqrt(loud_power))


def _tokenizer_in(folder: Path) -> Tokenizer:
    for file in ("model.bin", "tokenizer.json"):
        if not (folder / file).is_file():
            raise MienError(f"{folder}: not a CTranslate2 Whisper model, since it has no {file}")
    try:
        return Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # tokenizers raises nothing narrower
        raise MienError(f"{folder}: the Whisper model cannot be loaded ({error})") from None
