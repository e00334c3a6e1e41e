"""Loads a model, or opens a device, on another core, while the start goes on."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Loaded = TypeVar("Loaded")


def load_behind(load: Callable[[], Loaded]) -> Future[Loaded]:
    """Python waits for it before ending, so `load` must fetch nothing."""
    loader = ThreadPoolExecutor(1, "loading")
    loading = loader.submit(load)
    loader.shutdown(wait=False)
    return loading
