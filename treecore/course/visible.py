"""A teacher's assignment, in the learner's notebook. That holds hints and visible cases, and no solution."""

import json
from dataclasses import dataclass
from typing import Any

from treecore.course import CourseError
from treecore.course.attempt import Attempt
from treecore.course.calls import stopped
from treecore.course.exercise import Exercise
from treecore.course.lesson import Lesson, Question, handed_out
from treecore.course.values import same, show
from treecore.course.verdict import Wrong

FORMAT = 1


@dataclass(frozen=True)
class VisibleCases:
    results: dict[str, Any]  # Python expressions, and what the teacher's solution gives for each

    def __call__(self, attempt: Attempt) -> str:
        for expression, expected in self.results.items():
            try:
                got = eval(compile(expression, "<visible case>", "eval"), dict(attempt.namespace))
            except Exception as error:
                raise Wrong(f"`{expression}` {stopped(error, attempt.namespace)}", "error") from None
            if not same(got, expected):
                seen = f"`{expression}` gives `{show(got)}`."
                raise Wrong(seen, given=expression, got=got, expected=expected)
        tried = f"It passes `{'` and `'.join(self.results)}`." if self.results else "You have an answer."
        return f"{tried} Marking tests more than this, so read it once more."


def describe(lesson: Lesson, results: dict[str, dict[str, Any]]) -> str:
    """All that learners may know of an assignment's checks, as JSON. `results` is by exercise."""
    exercises = [
        {
            "id": id,
            "variable": each.variable,
            "hints": each.hints,
            "optional": each.optional,
            "cases": results[id],
        }
        for id, each in lesson.current.items()
    ]
    questions = [vars(question) for question in lesson.questions.values()]
    return json.dumps(
        {"format": FORMAT, "number": lesson.number, "exercises": exercises, "questions": questions}
    )


def take_up(description: str) -> None:
    about = json.loads(description)
    if about["format"] > FORMAT:
        raise CourseError("This assignment was made with a newer treecore. Update yours to get feedback.")
    lesson = handed_out[about["number"]] = Lesson(about["number"], private=True)
    for each in about["exercises"]:
        test = VisibleCases(each.pop("cases"))
        lesson.exercises[each["id"]] = Exercise(test=test, **each)
    lesson.questions = {each["id"]: Question(**each) for each in about["questions"]}
