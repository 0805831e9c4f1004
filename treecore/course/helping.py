"""The verdict on an unfinished exercise, with buttons for its hints and then its solution."""

from treecore.course import catalogue, holding, memory
from treecore.course.exercise import Exercise
from treecore.course.feedback import Note, box, button, code_block, inline
from treecore.course.lesson import find
from treecore.draw.svg import el
from treecore.widgets.base import Panels, Widget

WITHOUT_LOOKING = "Read it, then try to write it without looking."


def hints_open(exercise: Exercise) -> list[str]:
    return list(exercise.hints[: max(memory.hints.get(exercise.id, 0), 0)])


def open_hint(exercise: Exercise) -> None:
    memory.hints[exercise.id] = min(len(hints_open(exercise)) + 1, len(exercise.hints))


def open_solution(exercise: Exercise) -> None:
    memory.opened[exercise.id] = True
    holding.release(exercise.id)


def solution_code(exercise: Exercise) -> str:
    """Nothing, if it belongs to a teacher's assignment."""
    lesson = find(exercise.id)
    if lesson.private or exercise.retired:
        return exercise.retired
    cells = catalogue.code_cells(catalogue.folder(lesson.number))
    return next((code for marks, code in cells if f'solution="{exercise.id}"' in marks), "")


class Help(Widget):
    """`note` says how the answer fared. Whatever was opened before, on any day, is open again."""

    def __init__(self, exercise: Exercise, note: Note) -> None:
        self.exercise, self.note = exercise, note
        self.still_note = f'For a hint, run this cell again and press Hint, or run hint("{exercise.id}").'
        self.solution_open = exercise.id in memory.opened

    def click(self, name: str) -> None:
        if len(hints_open(self.exercise)) < len(self.exercise.hints):
            open_hint(self.exercise)
        elif name == "solution":
            self.solution_open = not self.solution_open
            open_solution(self.exercise)
        self.focus = self._next_step()[1]

    def _next_step(self) -> tuple[str, str]:
        shown, total = len(hints_open(self.exercise)), len(self.exercise.hints)
        if shown < total:
            return f"Hint {shown + 1} of {total}", "hint"
        return "Hide the solution" if self.solution_open else "Show a solution", "solution"

    def draw(self) -> Panels:
        if self._next_step()[1] == "solution" and find(self.exercise.id).private:
            return self.still()
        return self._panels_with(el("div", button(*self._next_step()), style="margin-top: 10px"))

    def still(self) -> Panels:
        return self._panels_with(None)

    def _panels_with(self, control: object) -> Panels:
        opened = [
            el("div", el("strong", f"Hint {step}."), " ", inline(words), " ", style="margin-top: 8px")
            for step, words in enumerate(hints_open(self.exercise), 1)
        ]
        if self.solution_open:
            heading = el("strong", "One solution."), f" {WITHOUT_LOOKING} "
            opened += [el("div", *heading, style="margin-top: 8px"), code_block(solution_code(self.exercise))]
        return {
            "verdict": box(self.note.tone, self.note.body, el("div", *opened, aria_live="polite"), control)
        }
