"""Opens a converted model with onnxruntime."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mien.signals import MienError

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
CUDA_OPTIONS = {"cudnn_conv_algo_search": "HEURISTIC"}  # the default searches afresh for each length of input
FREES_GIL_FROM = (1, 31)  # earlier versions hold it for as long as a model takes to load


def can_load_behind() -> bool:
    """Whether other threads go on running while one opens a session."""
    import onnxruntime

    return tuple(map(int, onnxruntime.__version__.split(".")[:2])) >= FREES_GIL_FROM


def why_not_cuda(wanted: str) -> str | None:
    """None where `--device` allows CUDA and onnxruntime was built with it."""
    import onnxruntime

    if wanted == "cpu":
        return "as set"
    if CUDA not in onnxruntime.get_available_providers():
        return "the onnxruntime package has no CUDA; for an NVIDIA GPU, put onnxruntime-gpu in its place"
    return None


def open_session(path: Path, *, threads: int, graph: bytes | None = None, cuda: bool = False) -> Any:
    """`graph` stands in for the one at `path`, and shares its weights."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # faults are raised, and need no second telling
    options.enable_mem_pattern = False  # it would keep a plan for every length of input
    # Each graph was optimised as it was converted, and doing so again would only delay the start.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if graph:
        options.add_session_config_entry(
            "session.model_external_initializers_file_folder_path", str(path.parent)
        )
    providers = [(CUDA, CUDA_OPTIONS), CPU] if cuda else [CPU]
    # Its own fallback would print to standard output, and hide which processor is in use.
    session = onnxruntime.InferenceSession(graph or path, options, providers, enable_fallback=False)
    if cuda and CUDA not in session.get_providers():
        raise MienError("its CUDA and cuDNN libraries could not be loaded")
    return session


@contextmanager
def loading_from(folder: Path) -> Iterator[None]:
    """Turns the several libraries' complaints about a damaged model into one message."""
    try:
        yield
    except Exception as error:  # onnxruntime and tokenizers raise nothing narrower
        raise MienError(
            f"{folder}: the model cannot be loaded ({error}). Delete that folder, and Mien fetches it again."
        ) from error


class TokenTable:
    """Each token's vector, read from disk when needed: a map of the file would slowly fill memory."""

    def __init__(self, path: Path) -> None:
        layout = np.load(path, mmap_mode="r")
        self._path = path
        self._start = layout.offset
        self._row = layout.dtype

    def vectors(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        stored = bytearray()
        with self._path.open("rb", buffering=0) as file:
            for token in tokens:
                file.seek(self._start + token * self._row.itemsize)
                stored += file.read(self._row.itemsize)
        rows = np.frombuffer(stored, self._row)
        return np.asarray(rows["levels"] * rows["scale"][:, None], np.float32)
