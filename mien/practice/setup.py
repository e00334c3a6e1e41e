"""Gives rehearsals their models."""

import logging
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

from mien.config.scenario import Scenario
from mien.config.settings import Settings
from mien.dialogue.reading.reader import Reader
from mien.models.language.choose import open_language_model
from mien.models.store import ModelStore
from mien.practice.rehearsal import Complete, Rehearsal
from mien.signals import CALM, AskModel, ChatMessage, MienError

log = logging.getLogger(__name__)

ACTING = {"temperature": 0.7, "reply_tokens": 500}
JUDGING = {"temperature": 0.2, "reply_tokens": 300}

Stage = Callable[[Scenario], Rehearsal]  # begins a game


def open_stage(cleanup: ExitStack, settings: Settings, reader: Reader, seed: int, *, judge: bool) -> Stage:
    def model(sampling: dict[str, float]) -> Complete | None:
        tuned = settings.model_copy(update={"llm": settings.llm.model_copy(update=sampling)})
        if (opened := open_language_model(tuned, ModelStore())) is None:
            return None
        cleanup.enter_context(closing(opened))

        def complete(messages: tuple[ChatMessage, ...]) -> str:
            try:
                return "".join(opened.stream(AskModel(0, messages, CALM, seed)))
            except MienError as error:
                log.warning("Going on without the language model for this turn: %s", error)
                return ""

        return complete

    return partial(
        Rehearsal, model=reader, seed=seed, actor=model(ACTING), judge=model(JUDGING) if judge else None
    )
