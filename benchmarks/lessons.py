"""Time and peak memory of each solved lesson, top to bottom in a fresh kernel.

    python benchmarks/lessons.py          every lesson
    python benchmarks/lessons.py 02 03    only those

Seconds are wall-clock and leave out the kernel's own start. "First cells" runs to the end of the imports.
Memory is the kernel's peak resident size, so this needs Linux or macOS.
"""

import sys

from nbformat.v4 import new_code_cell

from treecore.course import catalogue, source
from treecore.course.commands.build import execute

START = "import time as _time; _start = _time.perf_counter(), _time.process_time()"
FIRST = "_first = _time.perf_counter() - _start[0]"
END = """import resource as _resource, sys as _sys
_peak = _resource.getrusage(_resource.RUSAGE_SELF).ru_maxrss * (1 if _sys.platform == "darwin" else 1024)
_wall, _processor = _time.perf_counter() - _start[0], _time.process_time() - _start[1]
print(f"{_first:.1f} | {_wall:.1f} | {_processor:.1f} | {_peak / 1e6:.0f}", end="")"""


def measure(lesson: source.Source) -> str:
    notebook = lesson.notebook("solution")
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    first = 1 + next(place for place, cell in enumerate(cells) if "import " in cell.source)
    notebook.cells = [
        new_code_cell(START),
        *cells[:first],
        new_code_cell(FIRST),
        *cells[first:],
        new_code_cell(END),
    ]
    outputs = [output for cell in execute(notebook).cells for output in cell.outputs]
    errors = [f"{output.ename}: {output.evalue}" for output in outputs if output.output_type == "error"]
    if errors:
        sys.exit(f"{lesson.name} failed. {errors[0]}")
    return outputs[-1].text


def main() -> None:
    print(
        "| Lesson | First cells (s) | Top to bottom (s) | Processor (s) | Peak (MB) |\n|---|---|---|---|---|"
    )
    for lesson in map(source.find, sys.argv[1:] or map(str, catalogue.folders())):
        print(f"| {lesson.name} | {measure(lesson)} |", flush=True)


if __name__ == "__main__":
    main()
