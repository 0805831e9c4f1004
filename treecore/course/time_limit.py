"""Stopping a learner's code when it runs too long. A thread does it, because Windows has no alarm signal."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")
# No limit fires while one is starting or ending. It could then land outside its work, or in the new thread.
_firing = threading.Lock()


class TooSlow(BaseException):
    """Not an `Exception`, so that a learner's `except Exception` cannot swallow it."""


def within(seconds: float, work: Callable[[], T]) -> T:
    """Return `work()`, or raise `TooSlow` inside it once it has run for `seconds`. Limits may be nested.

    The exception can land on any line, the tidying here included. So a limit holds only while its own call
    is on the stack, and never because a flag was left unset.
    """
    thread, tracer, done = threading.get_ident(), sys.gettrace(), threading.Event()
    this_call: FrameType | None = sys._getframe()

    class Insistent(TooSlow):
        def __del__(self) -> None:
            # Dropped during the work, so a bare `except:` caught it. Raise another on the line after that.
            if threading.get_ident() == thread and this_call in _stack(thread):
                sys._getframe(1).f_trace = raise_again
                sys.settrace(lambda *event: None)

    def raise_again(frame: FrameType, *event: Any) -> None:
        if frame.f_globals is not globals() and this_call in _stack(thread):  # Here it could strand the lock.
            raise Insistent

    def watch() -> None:
        while not done.wait(seconds):
            with _firing:
                if this_call not in (stack := _stack(thread)):
                    return
                if not any(map(_is_loading, stack)):
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(thread), ctypes.py_object(Insistent)
                    )
                    return

    try:
        with _firing:
            threading.Thread(target=watch, daemon=True).start()
        return work()
    finally:
        with _firing:
            this_call = None
        done.set()
        if sys.gettrace() is not tracer:
            sys.settrace(tracer)


def _stack(thread: int) -> list[FrameType]:
    newest = sys._current_frames().get(thread)
    return [frame for frame, _ in traceback.walk_stack(newest)] if newest else []


def _is_loading(frame: FrameType) -> bool:
    """A slow first import or compilation is not the learner's fault, and one cut short stays broken."""
    return str(frame.f_globals.get("__name__")).startswith(("importlib._bootstrap", "numba.core."))
