"""Time `treecore grade` on a class of 120. Run: python -m benchmarks.marking [LESSON ...]

Their answers are the lesson's own, so they share its fits. A learner whose search differs pays for that one.
"""

import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from tests.course import submissions
from treecore.course import source

CLASS = 120


def handed_in(number: str) -> dict[str, bytes]:
    """Named as Canvas names them. Two in three leave one exercise blank, so they are run to the end."""
    lesson = source.find(number)
    starters = [cell for cell in lesson.cells if cell.kind == "starter"]
    files = {}
    for n in range(CLASS):
        skipped = starters[n % len(starters)]
        cells = submissions.copy_of(lesson, f"learner {n}", {skipped.exercise: skipped.text} if n % 3 else {})
        files[f"learner_{n}_9_{lesson.name}.ipynb"] = submissions.as_file(cells)
    return files


def main() -> None:
    print(f"| {CLASS} submissions, two at a time | Seconds | Full marks |\n|---|---|---|")
    for number in sys.argv[1:] or ["02", "09"]:
        with tempfile.TemporaryDirectory() as scratch:
            work, out = Path(scratch, "work.zip"), Path(scratch, "marks.csv")
            with zipfile.ZipFile(work, "w") as archive:
                for name, content in handed_in(number).items():
                    archive.writestr(name, content)
            command = [sys.executable, "-m", "treecore", "grade", work, "--out", out, "--jobs", "2"]
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            seconds = time.perf_counter() - start
            full = sum(row["right"] == row["out of"] for row in submissions.rows(out).values())
        print(f"| lesson {number} | {seconds:.0f} | {full} |", flush=True)


if __name__ == "__main__":
    main()
