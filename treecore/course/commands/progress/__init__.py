"""`treecore progress`: how far one learner has got, or a whole class."""

from pathlib import Path

from treecore.course import CourseError, files, records
from treecore.course.commands.cli import PROGRAM
from treecore.course.commands.progress import classroom
from treecore.course.commands.progress.standing import latest, standings


def show(folder: Path, once: bool, no_browser: bool, port: int) -> None:
    learners, own = classroom.learners_in(folder), (folder / records.FOLDER).is_dir()
    if not (learners or own or files.lessons(folder)):
        raise CourseError(
            f"{folder} holds no lessons, and no learners' folders that you may read.\n"
            f"To get your own lessons, run: {PROGRAM} start"
        )
    if len(learners) > 1 or (learners and not own):
        print(classroom.as_text(folder), flush=True)
        if not once:
            classroom.serve(folder, port, no_browser)
    else:
        print(as_text(folder))


def as_text(folder: Path) -> str:
    lessons, lines = standings(folder), [f"Your lessons in {folder}", ""]
    for lesson in lessons:
        entry = lesson.entry
        lines.append(f"{entry.number:<4}{entry.title:<36}{entry.minutes:>4} min  {lesson.summary}")
        lines.append(f"    {entry.question}")
    if up_next := latest(lessons):
        section = f', at "{up_next.section}"' if up_next.section else ""
        lines += ["", f"Next: {up_next.notebook.name}{section}."]
    return "\n".join(lines)
