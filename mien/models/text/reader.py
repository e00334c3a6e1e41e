"""Reads affect, the act, feedback and intents from what a person says."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mien.models.store import ModelStore
from mien.models.text.acts import decide, intensity_of
from mien.models.text.affect import affect_from, precision_of
from mien.models.text.amends import amends_in
from mien.models.text.claims import claim_of, is_small_talk
from mien.models.text.danger import danger_from
from mien.models.text.encoder import WIDTH, TextEncoder
from mien.models.text.features import Features, pool, tidy, word_buckets
from mien.models.text.head import Head
from mien.models.text.intents import READ_LAYERS, IntentHead
from mien.models.text.plain_sense import paraphrased
from mien.models.text.risk import risk_of
from mien.models.text.talk import odds_of
from mien.signals import Act, AmendsReading, Claim, Feedback, Odds, TextReading

_CACHED_TEXTS = 256
_CACHED_STATES = 4  # they are large, and wanted only within one reading
_WORDLESS = TextReading(0.0, 0.2, 0.5, precision=0.0, act=Act.NEUTRAL, feedback=Feedback.NONE)


class TextReader:
    """Safe to share between threads.

    Set `name` to the persona's, so that "Ada, stop" is a bare stop.
    """

    def __init__(self, store: ModelStore, name: str = "Mien") -> None:
        self.name = name
        self._encoder = TextEncoder(store)
        self._affect_head = Head.load("affect_head")
        self._act_head = Head.load("act_head")
        self._danger_head = Head.load("danger_head")
        self._intent_head = IntentHead.load()
        self._states = lru_cache(_CACHED_STATES)(self._encoder.states)
        self._features = lru_cache(_CACHED_TEXTS)(self._encode)

    def read(self, text: str) -> TextReading:
        if not any(map(str.isalnum, text)):
            return _WORDLESS
        text = self.renamed(text)
        features = self._features(tidy(paraphrased(text)))
        affect = affect_from(self._affect_head(features))
        danger = danger_from(self._danger_head(features))
        decision = decide(text, self._act_head(features))
        if decision.overruled:
            affect = replace(affect, valence=0.0)
        return TextReading(
            affect.valence,
            affect.arousal,
            affect.dominance,
            precision_of(affect, text),
            decision.act,
            decision.feedback,
            intensity_of(decision.act, affect),
            decision.certainty,
            risk_of(features),
            danger.emergency,
            danger.warning,
        )

    def intents(self, text: str) -> dict[str, float]:
        """The odds of each label. It shares the encoder's pass with `read`."""
        text = tidy(paraphrased(self.renamed(text)))
        return self._intent_head.odds(text, self._states(text)[READ_LAYERS])

    def rough_intents(self, text: str) -> dict[str, float]:
        return self._intent_head.rough_odds(tidy(self.renamed(text)))

    def talk(self, clause: str, encoded: bool) -> Odds:
        return odds_of(clause, self.embed([clause])[0] if encoded else None)

    def is_small_talk(self, text: str) -> bool:
        """It shares the encoder's pass with `read`."""
        return is_small_talk(self._features(tidy(paraphrased(self.renamed(text)))))

    def claim_of(self, sentence: str) -> Claim:
        """Of a language model's sentence."""
        sentence = tidy(sentence)
        return claim_of(sentence, self._encoder.states(sentence)[READ_LAYERS])

    def amends(self, text: str) -> AmendsReading:
        """Of a line in practice mode. It shares the encoder's pass with `embed`."""
        return amends_in(text, self._features(tidy(text)))

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit row a text. Texts of like meaning lie close, across languages too."""
        rows = [self._features(tidy(text)).embedding for text in texts]
        return np.array(rows, np.float32).reshape(len(texts), WIDTH)

    def _encode(self, text: str) -> Features:
        return Features(pool(self._states(text)), word_buckets(text))

    def renamed(self, text: str) -> str:
        """The rules and the heads know the robot by one name."""
        if not self.name.strip():
            return text
        return re.sub(rf"(?<![a-z]){re.escape(self.name)}(?![a-z])", "Mien", text, flags=re.IGNORECASE)
