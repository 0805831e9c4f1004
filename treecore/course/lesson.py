"""Declaring a lesson's exercises and questions, and finding them again by id. See docs/authoring.md."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NotRequired, TypedDict, Unpack

from treecore.course import CourseError, catalogue, files
from treecore.course.attempt import Attempt
from treecore.course.exercise import Exercise
from treecore.course.patterns import FunctionTest, ModelTest, Same, ValueTest
from treecore.course.untidy import FORMS
from treecore.course.values import TOLERANCE, same, show
from treecore.course.verdict import GENERAL, OF_MODELS, UNSET, Mistake, Wrong

__all__ = ["Lesson", "Mistake", "Wrong", "same", "show"]

FIRST_ASSIGNMENT = "50"  # Lower numbers are kept for the course.
NAME = "[a-z0-9]+(-[a-z0-9]+)*"
CALL = re.compile(r"""\b(ask|check|hint|solution|solved)\(\s*["']([^"']*)["']""")  # in a notebook's code
FOR_LEARNERS = re.compile(r"(ask|check|tally)\([^()]*\)|my_name = .*")  # cells that need someone to answer
Check = Callable[[Any], str | None]


class Options(TypedDict):
    """What every kind of exercise takes."""

    hints: Sequence[str]
    mistakes: NotRequired[Sequence[Mistake]]
    builds_on: NotRequired[Sequence[str]]
    praise: NotRequired[str]
    seconds: NotRequired[float]
    optional: NotRequired[bool]
    retired: NotRequired[str]
    without: NotRequired[Sequence[str]]
    visible: NotRequired[Sequence[str]]


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    options: Mapping[str, str]  # each option, and what is said about it afterwards
    answer: str
    retired: bool = False  # whether only older copies ask it

    @property
    def lead(self) -> str:
        return "Quiz." if "-quiz-" in self.id else "Guess first."


@dataclass
class Lesson:
    """Everything that a lesson declares, by id. That includes what is retired."""

    number: str
    exercises: dict[str, Exercise] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    private: bool = False  # whether this is only what an assignment's notebook holds, without solutions

    @property
    def current(self) -> dict[str, Exercise]:
        """The exercises of today's notebook, optional ones included."""
        return {id: exercise for id, exercise in self.exercises.items() if not exercise.retired}

    @property
    def title(self) -> str:
        return f"{'Assignment' if catalogue.is_assignment(self.number) else 'Lesson'} {self.number}"

    def declares(self, id: str) -> bool:
        return id in self.exercises or id in self.questions

    def value(
        self,
        id: str,
        variable: str,
        *,
        expected: Any,
        tolerance: float = TOLERANCE,
        same: Same | None = None,
        **options: Unpack[Options],
    ) -> None:
        """The learner sets `variable` to a value."""
        self._insist_recognisable(id, options)
        self._add(id, variable, ValueTest(expected, same or _within(tolerance)), options)

    def function(
        self,
        id: str,
        variable: str,
        *,
        reference: Callable[..., Any],
        inputs: Sequence[Any] | Callable[[], Sequence[Any]],
        describe: Callable[..., str] | None = None,
        also: Sequence[str] = (),
        tolerance: float = TOLERANCE,
        same: Same | None = None,
        **options: Unpack[Options],
    ) -> None:
        """The learner writes a function that agrees with `reference`. A tuple is several arguments."""
        self._insist_recognisable(id, options)
        _insist(callable(inputs) or len(inputs) > 1, id, "needs several inputs")
        _insist(set(also) <= set(FORMS), id, f"can also try only {list(FORMS)}")
        test = FunctionTest(reference, inputs, same or _within(tolerance), describe, also)
        self._add(id, variable, test, options)

    def model(
        self,
        id: str,
        variable: str,
        *,
        expected: Callable[[], Any],
        data: Callable[[], Sequence[Any]] = tuple,
        free: Sequence[str] = (),
        **options: Unpack[Options],
    ) -> None:
        """The learner makes a model like `expected()`, and fits it on `data()`. See `models.check_model`."""
        for mistake in options.get("mistakes", ()):
            _insist(mistake.when or mistake.name in OF_MODELS, id, f"needs `when` for {mistake.name!r}")
        self._add(id, variable, ModelTest(expected, data, free), options)

    def custom(
        self, id: str, variable: str, *, function: bool = False, **options: Unpack[Options]
    ) -> Callable[[Check], Check]:
        """Decorates a check that takes the answer and raises `Wrong`. It may return words of praise."""

        def declare(check: Check) -> Check:
            self._add(id, variable, lambda attempt: check(attempt if function else attempt.answer), options)
            return check

        return declare

    def question(
        self, id: str, text: str, options: Mapping[str, str], *, answer: str, retired: bool = False
    ) -> None:
        """A guess-first question. `options` maps each option to its explanation."""
        self._insist_new(id)
        _insist(len(options) > 1 and all(options.values()), id, "needs two or more options, each explained")
        _insist(answer in options, id, f"has the answer {answer!r}, which is not one of its options")
        self.questions[id] = Question(id, text, options, answer, retired)

    def _add(self, id: str, variable: str, test: Callable[[Attempt], str | None], options: Options) -> None:
        self._insist_new(id)
        for option in options:
            _insist(option in Options.__annotations__, id, f"has no option {option!r}")
        hints, mistakes = options["hints"], options.get("mistakes", ())
        earlier = options.get("builds_on", ())
        retired = options.get("retired", "")
        _insist(isinstance(retired, str), id, "is retired by giving the code of its solution")
        taken = [] if retired else [exercise.variable for exercise in self.current.values()]
        names = [mistake.name for mistake in mistakes]
        _insist(variable.isidentifier() and variable not in taken, id, "needs a variable name of its own")
        _insist(not isinstance(hints, str) and len(hints) > 1, id, "needs a list of two or more hints")
        _insist(set(earlier) <= set(self.exercises), id, "can only build on a list of ids declared above it")
        for name in names:
            _insist(re.fullmatch(NAME, name), id, f"has the mistake {name!r}: name it like 'natural-log'")
            _insist(names.count(name) == 1 and name not in GENERAL, id, f"cannot use {name!r} again")
        settings: dict[str, Any] = {**options, "builds_on": [self.exercises[other] for other in earlier]}
        self.exercises[id] = Exercise(id, variable, test, **settings)

    def _insist_new(self, id: str) -> None:
        form = f"({self.number}|{self.number[:2]})-{NAME}"  # 06b keeps the ids that it took over from 06.
        _insist(re.fullmatch(form, id), id, f"should look like '{self.number}-two-words'")
        _insist(not self.declares(id), id, "is declared twice")

    def _insist_recognisable(self, id: str, options: Options) -> None:
        for mistake in options.get("mistakes", ()):
            recognisable = mistake.like is not UNSET or mistake.when
            _insist(recognisable, id, f"needs `like` or `when` for the mistake {mistake.name!r}")


handed_out: dict[str, Lesson] = {}  # by number: the assignment that this notebook is


def _within(tolerance: float) -> Same:
    return partial(same, tolerance=tolerance)


def _insist(condition: object, id: str, complaint: str) -> None:
    if not condition:
        raise ValueError(f"{id!r} {complaint}.")


def numbers() -> list[str]:
    """The number of every installed lesson: "00", "01" and so on."""
    return [files.number_of(folder) for folder in catalogue.folders()]


def find(id: object) -> Lesson:
    """The lesson that a number, or the id of one of its exercises or questions, belongs to."""
    start, dash, _ = str(id).strip().lower().partition("-")
    number, installed = start.zfill(3 if start[-1:].isalpha() and start[:1].isdigit() else 2), numbers()
    if number in handed_out:
        return handed_out[number]
    if number not in installed and number.isdigit() and len(number) == 2 and number >= FIRST_ASSIGNMENT:
        raise CourseError(f"There is no lesson {number}. If it is an assignment, run its first code cell.")
    if number not in installed:
        raise CourseError(f"There is no lesson {number}. The lessons are {', '.join(installed)}.")
    # When a lesson is split, ids keep their number: 06b declares "06-one-se".
    parts = (catalogue.checks(part).lesson for part in installed if dash and part.startswith(number))
    return next((part for part in parts if part.declares(str(id))), catalogue.checks(number).lesson)
