"""Whisper's network on onnxruntime, with a beam search that does no more work than it must.

A guess is checked in one pass, where writing it would take a pass for each token. Beams that fall far
behind are dropped. The long silence after the speech is heard through a few of its states.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from tokenizers import Tokenizer

from mien.models.hearing.network import BEAMS, Search, States, Tokens, Wordings, special_token, thread_count
from mien.models.onnx_session import TokenTable, loading_from, open_session
from mien.signals import Samples

Scores = NDArray[np.float32]  # one for each token of the vocabulary, or rows of them

FRAME_SAMPLES, HOP_SAMPLES = 400, 160
TAPER = np.hanning(FRAME_SAMPLES + 1)[:-1].astype(np.float32)
SILENCE_STRIDE = 4
BEAM_WIDTH, ENDING_WIDTH = 6.0, 3.5  # of log probability, behind the best beam and one that has ended
KEPT_FROM = 0.5  # the chance that a guessed token needs
REPEAT_TOKENS = 3
MAX_PLACES = 448


@dataclass(frozen=True, slots=True)
class _Beam:
    tokens: tuple[int, ...]
    log_probability: float
    path: tuple[int, ...]  # where the tokens that were read lie in the pass; the last of `tokens` is not

    @property
    def mean_log_probability(self) -> float:
        return self.log_probability / max(1, len(self.tokens))


class OnnxNetwork:
    def __init__(self, folder: Path, tokenizer: Tokenizer) -> None:
        self._start = special_token(tokenizer, "startoftranscript")
        self._end = special_token(tokenizer, "endoftext")
        self._untimed = special_token(tokenizer, "notimestamps")
        self._no_speech = special_token(tokenizer, "nospeech", "nocaptions")
        with loading_from(folder), np.load(folder / "barred.npz") as barred:
            self._barred, self._barred_first = barred["ever"], barred["first"]
            self._bands = np.load(folder / "bands.npy")
            self.table = TokenTable(folder / "tokens.npy")
            self._encoder, self.memory, self.decoder = (
                open_session(folder / f"{name}.onnx", threads=thread_count())
                for name in ("encoder", "memory", "decoder")
            )

    def encode(self, samples: Samples) -> States:
        padded = np.pad(samples, FRAME_SAMPLES // 2, "reflect")
        frames = sliding_window_view(padded, FRAME_SAMPLES)[::HOP_SAMPLES][:-1]
        powers = np.abs(np.fft.rfft(frames * TAPER)).astype(np.float32) ** 2
        levels = np.log10(np.maximum(np.einsum("bf,tf->bt", self._bands, powers), 1e-10))
        spectrum = (np.maximum(levels, levels.max() - 8) + 4) / 4
        return np.array(self._encoder.run(None, {"spectrum": spectrum[None].astype(np.float32)})[0])

    def search(self, search: Search) -> Wordings:
        search.go_on()
        decoding = _Pass(self, search.states, search.silence)
        guess, length = tuple(search.guess[: search.max_tokens - 1]), len(search.prompt)
        wanted = [search.prompt.index(self._start), *range(length - 1, length + len(guess))]
        logits = decoding.read([*search.prompt, *guess], wanted)
        no_speech = float(np.exp(_log_softmax(logits[0])[self._no_speech]))
        logits[1, self._barred_first] = -np.inf
        scores = self._allowed(logits[1:])
        guessed = scores[np.arange(len(guess)), list(guess)]
        kept = int(np.argmax([*(guessed < np.log(KEPT_FROM)), True]))
        beams = [_Beam(guess[:kept], float(guessed[:kept].sum()), tuple(range(length + kept)))]
        ended = self._widen(decoding, beams, scores[kept : kept + 1], search)
        best = sorted(ended, key=lambda beam: -beam.mean_log_probability)[:BEAMS]
        return Wordings([one.tokens for one in best], [one.mean_log_probability for one in best], no_speech)

    def log_probabilities(self, states: States, prompt: Tokens, wordings: Sequence[Tokens]) -> list[float]:
        decoding = _Pass(self, states, states[:0])
        decoding.read(prompt, [0])
        totals = []
        for tokens in wordings:
            logits = decoding.read([self._untimed, *tokens[:-1]], range(len(tokens)), range(len(prompt)))
            totals.append(float(_log_softmax(logits[:, : self._end])[np.arange(len(tokens)), tokens].sum()))
        return totals

    def _widen(self, decoding: "_Pass", beams: list[_Beam], scores: Scores, search: Search) -> list[_Beam]:
        """Lengthens the beams until each has ended or fallen behind."""
        ended: list[_Beam] = []
        max_tokens = min(search.max_tokens, MAX_PLACES - len(search.prompt))
        while True:
            search.go_on()
            if not search.may_repeat:
                for beam, row in zip(beams, scores, strict=True):
                    row[_repeating(beam.tokens)] = -np.inf
            totals = scores + np.array([[beam.log_probability] for beam in beams], np.float32)
            least = max([totals.max() - BEAM_WIDTH, *(one.log_probability - ENDING_WIDTH for one in ended)])
            close = np.flatnonzero(totals >= least)
            going = []
            for index in close[np.argsort(-totals.flat[close], kind="stable")][:BEAMS]:
                row_index, token = divmod(int(index), totals.shape[1])
                beam, total = beams[row_index], float(totals.flat[index])
                if token == self._end:
                    ended.append(_Beam(beam.tokens, total, beam.path))
                elif not any(_starts_over(beam.tokens, one.tokens) for one in ended):
                    going.append(_Beam((*beam.tokens, token), total, beam.path))
            if not going or len(ended) >= BEAMS:
                return ended
            if len(going[0].tokens) >= max_tokens:
                return ended or going
            beams, logits = decoding.lengthen(going)
            scores = self._allowed(logits)

    def _allowed(self, logits: Scores) -> Scores:
        logits[:, self._barred] = -np.inf
        return _log_softmax(logits[:, : self._end + 1])


class _Pass:
    """The decoder's work on one sound. All beams share one cache, and each sees only its own part of it."""

    def __init__(self, network: OnnxNetwork, states: States, silence: States) -> None:
        self._network = network
        thinned = silence[SILENCE_STRIDE // 2 :: SILENCE_STRIDE]
        heard = network.memory.run(None, {"states": np.concatenate([states, thinned])})
        names = [output.name for output in network.memory.get_outputs()]
        weights = np.repeat([0, np.log(SILENCE_STRIDE)], [len(states), len(thinned)]).astype(np.float32)
        self._past_names = [name.replace("heard", "past") for name in names]
        self._inputs = dict(zip(names, heard, strict=True)) | {"log_weights": weights}
        self._inputs |= dict.fromkeys(self._past_names, heard[0][:, :0])
        self._count = 0

    def read(self, tokens: Tokens, wanted: Sequence[int], path: Sequence[int] = ()) -> Scores:
        """Tokens that follow one another, after those at `path`."""
        paths = [(*path, *range(self._count, self._count + index)) for index in range(len(tokens))]
        return self._run(tokens, paths, wanted)

    def lengthen(self, beams: Sequence[_Beam]) -> tuple[list[_Beam], Scores]:
        read = [
            _Beam(beam.tokens, beam.log_probability, (*beam.path, self._count + index))
            for index, beam in enumerate(beams)
        ]
        last = [beam.tokens[-1] for beam in beams]
        return read, self._run(last, [beam.path for beam in beams], range(len(beams)))

    def _run(self, tokens: Tokens, paths: Sequence[Sequence[int]], wanted: Sequence[int]) -> Scores:
        sight = np.full((len(tokens), self._count + len(tokens)), -np.inf, np.float32)
        for index, path in enumerate(paths):
            sight[index, [*path, self._count + index]] = 0
        new = {
            "vectors": self._network.table.vectors(tokens),
            "places": np.array([len(path) for path in paths], np.int64),
            "sight": sight,
            "wanted": np.array(wanted, np.int64),
        }
        logits, *present = self._network.decoder.run(None, self._inputs | new)
        self._inputs.update(zip(self._past_names, present, strict=True))
        self._count += len(tokens)
        return np.asarray(logits)


def _log_softmax(logits: Scores) -> Scores:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


def _starts_over(tokens: tuple[int, ...], whole: tuple[int, ...]) -> bool:
    """A second copy of a sentence is so easy to write that it would win on the mean for a token."""
    again = tokens[len(whole) :]
    return len(again) >= REPEAT_TOKENS and tokens[: len(whole)] == whole and whole[: len(again)] == again


def _repeating(tokens: tuple[int, ...]) -> list[int]:
    """Those that would repeat an earlier run of three."""
    return [tokens[at + 2] for at in range(len(tokens) - 2) if tokens[at : at + 2] == tokens[-2:]]
