"""Marks one submission in a process of its own.

The worker says which step it is about to take. If a step hangs, fills the memory or kills the process,
a fresh worker starts again without that step, so that the other exercises still get their marks.
"""

import json
import os
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any, BinaryIO

import psutil

from treecore.course import catalogue
from treecore.course.commands.marking import launcher
from treecore.course.commands.marking.submission import Submission
from treecore.course.exercise import Exercise
from treecore.course.verdict import Verdict

MEMORY = 1_500_000_000  # bytes; a lesson needs a fifth of this
STEPS_IN_LIMIT = 8  # One step may take this fraction of a submission's time.
POLL_SECONDS = 0.05


def mark(
    submission: Submission, seconds: float, stop: Event, fits: Path | None = None, keep: bool = False
) -> None:
    """Fill in the submission's name, verdicts, problems and note. For `fits` and `keep`, see fits.py."""
    if submission.lesson is None:
        return
    left_out: dict[str, str] = {}  # each step that was fatal, and how
    job = {
        "cells": submission.cells,
        "exercises": _with_foundations(submission.exercises.values()),
        "left_out": left_out,
        "outside": list(map(str, catalogue.outside)),
        "seconds": seconds,
        "fits": fits and str(fits / submission.lesson.number),
        "keep": keep,
    }
    remaining = seconds
    while not stop.is_set():
        run = Run(submission, remaining, seconds / STEPS_IN_LIMIT, stop)
        ending = run.attempt(job)
        remaining = run.deadline - time.monotonic()
        if ending == "finished":
            return
        if ending == "out-of-time":
            submission.note = f"Stopped after {seconds:g} seconds, so some answers may have been missed."
            return
        if not run.step:
            submission.note = "Not marked: Python did not start. Run `treecore doctor`."
            return
        left_out[run.step] = ending


def _with_foundations(exercises: Iterable[Exercise]) -> list[str]:
    """Their ids, each after those of the exercises that it builds on."""
    ids = [id for exercise in exercises for id in [*_with_foundations(exercise.builds_on), exercise.id]]
    return list(dict.fromkeys(ids))


@dataclass
class Run:
    """One worker, from its start to its end."""

    submission: Submission
    seconds: float
    step_seconds: float
    stop: Event
    deadline: float = 0
    step: str = ""
    step_began: float = 0
    finished: bool = False
    problems: dict[str, str] = field(default_factory=dict)
    memory: int = 0
    growth: Counter[str] = field(default_factory=Counter)

    def attempt(self, job: dict[str, Any]) -> str:
        with tempfile.TemporaryDirectory(prefix="treecore-marking-", ignore_cleanup_errors=True) as scratch:
            home, job_file, log = (Path(scratch, name) for name in ("home", "job.json", "log"))
            home.mkdir()
            for name, attachment in self.submission.attachments.items():
                shutil.copyfile(attachment, home / name)
            log.touch()
            job_file.write_text(json.dumps(job))
            with log.open("rb") as events, launcher.worker(job_file) as worker:
                self.deadline = time.monotonic() + self.seconds  # Starting Python is on no learner's clock.
                ending = self._watch(worker, events)
        self.submission.problems = [problem for problem in dict.fromkeys(self.problems.values()) if problem]
        return ending

    def _watch(self, worker: psutil.Process | None, events: BinaryIO) -> str:
        while not self.stop.wait(POLL_SECONDS):
            running = launcher.is_running(worker)
            self._read(events)
            if self.finished:
                return "finished"
            if not (worker and running):
                return "crash"
            if self._measure_memory(worker) > MEMORY:
                del self.growth[""]
                self.step = max(self.growth, key=self.growth.__getitem__, default="")
                return "too-much-memory"
            if self.step and time.monotonic() > self.step_began + self.step_seconds:
                return "too-slow"
            if time.monotonic() > self.deadline:
                break
        return "out-of-time"

    def _read(self, events: BinaryIO) -> None:
        for line in events.readlines():
            if not line.endswith(b"\n"):
                events.seek(-len(line), os.SEEK_CUR)
                return
            with suppress(ValueError, TypeError):  # Stray text in the log must not stop the marking.
                self._note(json.loads(line))

    def _note(self, event: Any) -> None:
        match event:
            case ["step", str(step)]:
                self.step, self.step_began = step, time.monotonic()
            case ["name", str(name)]:
                self.submission.name = name
            case ["problem", str(step), str(problem)]:
                self.problems[step] = problem
            case ["verdict", str(id), "right" | "wrong" | "unattempted" as status, *words]:
                self.submission.verdicts[id] = Verdict(status, *map(str, words))
            case ["finished"]:
                self.finished = True

    def _measure_memory(self, worker: psutil.Process) -> int:
        """The step to blame is the one that took most, which may not be the one that crossed the line."""
        with suppress(psutil.Error):
            now = sum(process.memory_info().rss for process in [worker, *worker.children(recursive=True)])
            self.growth[self.step] += now - self.memory
            self.memory = now
        return self.memory
