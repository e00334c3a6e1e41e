"""Tells when a sound card goes away under PulseAudio or PipeWire, which move its streams without a word."""

import os
import threading
import time
from contextlib import suppress
from typing import Any

from mien.config.audio_devices import Direction

LOOKS_EVERY_S = 0.3


class CardWatch:
    """Follows the one stream that this process has started. With no sound server, it never finds a card."""

    def __init__(self, direction: Direction) -> None:
        self._direction = direction
        self.card = ""  # as the desktop's settings name it
        self.unplugged = False
        self._index: int | None = None
        with suppress(Exception):  # no library or no server: pulsectl raises many kinds
            import pulsectl

            self._server = pulsectl.Pulse("mien", connect=False)
            self._server.connect(autospawn=False)
            self._look()
            threading.Thread(target=self._watch, name="sound-card", daemon=True).start()

    def _watch(self) -> None:
        with suppress(Exception):  # a server that ends takes the stream with it, which is noticed anyway
            while not self.unplugged:
                time.sleep(LOOKS_EVERY_S)
                self._look()

    def _look(self) -> None:
        in_use, cards = self._card_in_use(), self._cards()
        if self._index is not None and self._index not in cards:
            self.unplugged = True
        elif in_use in cards:  # the person may have moved the stream on purpose
            self._index, self.card = in_use, cards[in_use]

    def _card_in_use(self) -> Any:
        if self._direction == "output":
            streams = [(stream, stream.sink) for stream in self._server.sink_input_list()]
        else:
            streams = [(stream, stream.source) for stream in self._server.source_output_list()]
        own = str(os.getpid())
        return next((on for one, on in streams if one.proplist.get("application.process.id") == own), None)

    def _cards(self) -> dict[int, str]:
        cards = self._server.sink_list() if self._direction == "output" else self._server.source_list()
        return {card.index: card.description for card in cards}
