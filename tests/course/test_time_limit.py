import gc
import sys
import time
from contextlib import suppress
from itertools import count

import pytest

from tests.lessons.answers import run
from treecore.course.calls import TooSlow, call


@pytest.mark.parametrize(
    "code",
    [
        "while True:\n  try: sum(i for i in range(10**9))\n  except: pass",
        "while True:\n  try:\n   while True: pass\n  except BaseException as error: continue",
        "while True:\n  try:\n   while True:\n    try:\n"
        "     while True: abs(1)\n    except: x = 1\n  except: y = 1",
        "try:\n  while True: abs(1)\n except: return 0",
    ],
)
def test_nothing_swallows_the_time_limit(code):
    tracer = sys.gettrace()
    made = call(run(f"def f():\n {code}", {})["f"], (), seconds=0.05)
    assert isinstance(made.got, TooSlow)
    del made
    assert sys.gettrace() is tracer
    assert call(sum, ([1, 2],)).got == 3


def is_interrupted(step):
    """Make a limited call, and interrupt it at its `step`th function call, as an outer limit might."""
    steps = count()

    def interrupt(frame, event, argument):
        if event == "call" and next(steps) == step:
            raise TooSlow

    with suppress(TooSlow):
        sys.setprofile(interrupt)
        call(abs, (1,), seconds=0.1)
        sys.setprofile(None)
    return next(steps) > step


def test_a_limit_never_outlives_its_call():
    tracer, step = sys.gettrace(), 0
    gc.collect()  # Otherwise an interruption could be lost in some other test's `__del__`.
    while is_interrupted(step):
        step += 1
    assert step > 10
    time.sleep(0.3)  # Any limit that is still watching fires here.
    gc.collect()
    assert sys.gettrace() is tracer


def test_an_outer_limit_stops_a_loop_of_limited_calls():
    """Most of the loop's time goes on starting each limit's thread, so that is where the outer one fires."""

    def check_for_ever():
        while not call(abs, (1,)).failed:
            pass
        raise TooSlow

    for _ in range(100):
        assert isinstance(call(check_for_ever, (), seconds=0.002).got, TooSlow)
