"""Single key presses from the terminal, without waiting for Enter.

Arrows, function keys and the like come as several characters, which are left out: F3 and Insert end in the
"R" that resets the breaker.
"""

import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack


def watch_keys(cleanup: ExitStack, pressed: Callable[[str], None]) -> bool:
    """Call `pressed` from a thread for each key. False where there is no keyboard."""
    keys = _keys(cleanup) if sys.stdin and sys.stdin.isatty() else None
    if keys is None:
        return False

    def watch() -> None:
        for key in keys:
            pressed(key)

    threading.Thread(target=watch, name="keys", daemon=True).start()
    return True


if sys.platform == "win32":
    import msvcrt

    def _keys(cleanup: ExitStack) -> Iterator[str]:
        while key := msvcrt.getwch():
            if key in "\x00\xe0":
                msvcrt.getwch()
            else:
                yield key

else:
    import termios
    import tty

    ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O[0-9]*[@-~])")

    def _keys(cleanup: ExitStack) -> Iterator[str] | None:
        terminal = sys.stdin.fileno()
        try:
            if os.tcgetpgrp(terminal) != os.getpgrp():
                return None  # a background job that touched the terminal would be suspended
        except OSError:
            pass  # not the controlling terminal, so job control does not apply
        cleanup.callback(termios.tcsetattr, terminal, termios.TCSANOW, termios.tcgetattr(terminal))
        tty.setcbreak(terminal)
        bursts = iter(lambda: os.read(terminal, 1024).decode("latin-1"), "")
        return (key for burst in bursts for key in ESCAPE_SEQUENCE.sub("", burst))
