"""Keep Ctrl-C away from the moments at which it would do harm."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TypeAlias

Handler: TypeAlias = Callable[[int, FrameType | None], object] | signal.Handlers


@contextmanager
def handled(number: signal.Signals, handler: Handler) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(number) is None:
        yield
        return
    previous = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, previous)


@contextmanager
def postponed() -> Iterator[None]:
    """Finish the block first, and only then act on a request to stop."""
    caught: list[int] = []

    def note(number: int, frame: FrameType | None) -> None:
        caught.append(number)

    with handled(signal.SIGINT, note), handled(signal.SIGTERM, note):
        yield
    if caught:
        signal.raise_signal(caught[0])
