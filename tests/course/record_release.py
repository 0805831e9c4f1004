"""Record the built lessons as a release. Run: python -m tests.course.record_release"""

import json
import tomllib
from pathlib import Path

from treecore.course import catalogue, editions, files, source, stamp
from treecore.course.lesson import find
from treecore.support.writing import write_whole


def main():
    version = tomllib.loads((files.PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"][
        "version"
    ]
    code, lessons = {}, {}
    for lesson in map(source.read, catalogue.folders()):
        cells = [cell for cell in lesson.notebook("solution").cells if cell.cell_type == "code"]
        code[lesson.number], exercises = [cell.source for cell in cells], find(lesson.number).current
        lessons[lesson.number] = {
            "exercises": " ".join(exercises),
            "optional": " ".join(id for id, exercise in exercises.items() if exercise.optional),
            "stamps": " ".join(map(stamp.version, [lesson.learner_path, lesson.solution_path])),
            "marks": " ".join(sorted(editions.marks(lesson.texts("code")) | set(exercises))),
        }
    record = json.loads(editions.RECORD.read_bytes())
    record["releases"] = {version: None, **record["releases"]} | {version: lessons}  # newest first
    for path, contents in {
        editions.RECORD: record,
        Path(__file__).with_name("released") / f"{version}.json": code,
    }.items():
        write_whole(path, json.dumps(contents, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
