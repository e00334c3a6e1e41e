"""Opens the language model that the settings name."""

import logging
import os
from collections.abc import Generator, Iterator, Sequence
from functools import partial
from typing import Protocol

from mien.config.profiles import PROFILES
from mien.config.sections.llm import LlmSettings
from mien.config.settings import Settings
from mien.language.words import language_code
from mien.models.language.hub_models import hub_spec
from mien.models.onnx_session import can_load_behind
from mien.models.store import ModelSpec, ModelStore
from mien.signals import AskModel, ChatMessage, ToolCall

log = logging.getLogger(__name__)

_MOST_THREADS = 4


def thread_count(settings: LlmSettings) -> int:
    return settings.threads or min(os.cpu_count() or 1, _MOST_THREADS)


class LanguageModel(Protocol):
    def stream(self, ask: AskModel) -> Generator[str, None, tuple[ToolCall, ...] | None]:
        """The reply, piece by piece, or MienError. It returns the tool calls that came with it.

        While it waits it yields empty pieces, so that the caller can close it, which cancels the work.
        """

    def warm(self, messages: Sequence[ChatMessage]) -> Iterator[None]:
        """Prepares for a prompt that begins with these messages. It may be abandoned, and never fails."""

    def close(self) -> None: ...


def open_language_model(
    settings: Settings, store: ModelStore, *, behind: bool = False
) -> LanguageModel | None:
    """With `behind`, the embedded model is fetched now, and loads while the caller goes on."""
    if settings.llm.source == "none":
        return None
    if settings.llm.source == "embedded":
        return _open_embedded(settings, store, behind and can_load_behind())

    from mien.models.language.server import ServerModel

    return ServerModel(settings.llm)


def _open_embedded(settings: Settings, store: ModelStore, behind: bool) -> LanguageModel:
    from mien.models.language.directions import Axes, load
    from mien.models.language.embedded import EmbeddedModel
    from mien.models.language.late import LateModel

    spec = embedded_spec(settings)
    if language_code(settings.language) == "zh" and "SmolLM" in spec.repository:
        log.warning("%s knows no Chinese. Try --llm-model Qwen/Qwen3-0.6B, or a server", spec.repository)
    axes = load(Axes, spec.repository, store) if settings.llm.steering else None
    if settings.llm.steering and axes is None:
        log.info("Replies are not steered until you run: mien directions --llm-model %s", spec.repository)
    build = partial(EmbeddedModel, store.get(spec), settings.llm, axes)
    return LateModel(build, awaited=bool(settings.llm.model)) if behind else build()


def language_specs(settings: Settings) -> list[ModelSpec]:
    return [embedded_spec(settings)] if settings.llm.source == "embedded" else []


def embedded_spec(settings: Settings) -> ModelSpec:
    return hub_spec(settings.llm.model or PROFILES[settings.profile].language_model)
