"""Whisper's network on CTranslate2: for CUDA, and for a model that the user brings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from ctranslate2 import StorageView
from ctranslate2.models import Whisper
from faster_whisper.feature_extractor import FeatureExtractor

from mien.models.hearing.network import BEAMS, Search, States, Tokens, Wordings, thread_count
from mien.signals import MienError, Samples


class CTranslateNetwork:
    def __init__(self, folder: Path, processor: str) -> None:
        try:
            self._model = Whisper(str(folder), processor, compute_type="int8", intra_threads=thread_count())
        except Exception as error:  # CTranslate2 raises nothing narrower
            raise MienError(f"{folder}: the Whisper model cannot be loaded ({error})") from None
        self._spectrum_of = FeatureExtractor(self._model.n_mels)

    def encode(self, samples: Samples) -> States:
        spectrum = np.ascontiguousarray(self._spectrum_of(samples, padding=0)[None], np.float32)
        encoded = self._model.encode(StorageView.from_array(spectrum), to_cpu=True)
        return np.array(np.asarray(encoded)[0], np.float32)

    def search(self, search: Search) -> Wordings:
        """The guess is of no use here, since CTranslate2 reads one as slowly as it writes."""
        search.go_on()
        result = self._model.generate(
            StorageView.from_array(np.concatenate([search.states, search.silence])[None]),
            [list(search.prompt)],
            beam_size=BEAMS,
            num_hypotheses=BEAMS,
            max_length=min(448, 2 * search.max_tokens + len(search.prompt)),  # it writes at most half of this
            return_scores=True,
            return_no_speech_prob=True,
            no_repeat_ngram_size=0 if search.may_repeat else 3,
        )[0]
        return Wordings(result.sequences_ids, result.scores, result.no_speech_prob)

    def log_probabilities(self, states: States, prompt: Tokens, wordings: Sequence[Tokens]) -> list[float]:
        results = self._model.align(
            StorageView.from_array(np.repeat(states[None], len(wordings), axis=0)),
            list(prompt),
            [list(tokens) for tokens in wordings],
            num_frames=2,  # the words' times are not wanted
            median_filter_width=1,
        )
        return [float(np.log(np.maximum(result.text_token_probs, 1e-12)).sum()) for result in results]
