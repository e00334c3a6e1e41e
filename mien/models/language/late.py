"""A language model that is still loading when Mien starts to listen."""

import logging
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import wait

from mien.models.behind import load_behind
from mien.models.language.choose import LanguageModel
from mien.signals import AskModel, ChatMessage, MienError, ToolCall

log = logging.getLogger(__name__)

CHECK_EVERY_S = 0.05  # for whether the caller has given up


class LateModel:
    """What is asked of it meanwhile waits. If the model cannot be loaded, each request fails and says why."""

    def __init__(self, load: Callable[[], LanguageModel], *, awaited: bool) -> None:
        self._loading = load_behind(load)
        self._awaited = awaited
        self._complained = False

    def check(self) -> None:
        """At the end of the start. It raises what has gone wrong so far, and waits only if `awaited`."""
        if self._awaited or self._loading.done():
            self._loading.result()

    def stream(self, ask: AskModel) -> Generator[str, None, tuple[ToolCall, ...] | None]:
        for _ in self._while_loading():
            yield ""
        return (yield from self._loading.result().stream(ask))

    def warm(self, messages: Sequence[ChatMessage]) -> Iterator[None]:
        yield from self._while_loading()
        if (error := self._loading.exception()) is None:
            yield from self._loading.result().warm(messages)
        elif not self._complained:
            self._complained = True
            log.error("%s", error, exc_info=None if isinstance(error, MienError) else error)

    def close(self) -> None:
        if self._loading.done() and self._loading.exception() is None:
            self._loading.result().close()

    def _while_loading(self) -> Iterator[None]:
        while wait([self._loading], CHECK_EVERY_S).not_done:
            yield
