import os
import queue
import sys
from contextlib import ExitStack

import pytest

from mien.cli.keys import watch_keys


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_function_keys_and_arrows_are_neither_a_stop_nor_a_reset(monkeypatch):
    keyboard, terminal = os.openpty()
    pressed = queue.Queue()
    f3, shift_f3, arrow_up = b"\x1bOR", b"\x1b[1;2R", b"\x1b[A"
    with os.fdopen(terminal, closefd=False) as stdin, ExitStack() as cleanup:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert watch_keys(cleanup, pressed.put)
        os.write(keyboard, f3 + b"t" + shift_f3 + arrow_up + b"\x1b")

        assert [pressed.get(timeout=30) for _ in range(2)] == ["t", "\x1b"]
