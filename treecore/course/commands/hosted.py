"""`treecore hosted`: copies of the lessons that install the course for themselves, and a page of links."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import nbformat
from markupsafe import Markup

from treecore.course import CourseError, files, stamp
from treecore.course.commands import pages
from treecore.course.commands.handouts import write_all

# An address ends up in a shell command, so it may hold no character that means anything there.
ADDRESS = re.compile(r"https://[\w.-]+(:\d+)?(/[\w.~+%-]+)+", re.ASCII)
GITHUB = re.compile(r"https://(?:www\.)?github\.com/([^/]+/[^/]+?)(?:\.git)?(?:/tree/(.+))?")
LESSON_LINK = re.compile(r"(?<=\]\()\d\d\w+\.ipynb")
INSTALL = """# Run this cell first. It installs the course, unless this computer has it already.
from importlib.util import find_spec

if not find_spec("treecore"):
    %pip install --quiet {}"""
HEADING = "Open a lesson"
ON_COLAB = (
    "**Colab** needs a Google account. Before you start, choose File ▸ Save a copy in Drive, or your work "
    "will not be kept. Then run the first cell, which installs the course."
)
BY_HAND = "Download a lesson, and upload it to [Colab](https://colab.research.google.com) or another Jupyter."
ON_BINDER = (
    "**Binder** needs no account, and may take some minutes to start. It keeps nothing, and stops when "
    "left idle, so download your notebook whenever you pause."
)


@dataclass(frozen=True)
class Host:
    """Where the course is. A link that this place cannot give is empty."""

    package: str  # as pip names it
    colab: str = ""  # the start of a link to a copy
    binder: str = ""


def host_at(address: str, folder: str) -> Host:
    address = address.strip().rstrip("/")
    if not ADDRESS.fullmatch(address):
        raise CourseError(
            "Give the public address of the course's repository, such as https://github.com/YOU/treecore, or "
            "of its .whl or .zip file. It must start with https://, and have no spaces, password, ? or #."
        )
    if address.endswith((".whl", ".zip", ".tar.gz")):
        return Host(address)
    if github := GITHUB.fullmatch(address):
        repository, branch = github[1], github[2] or "main"
        return Host(
            f"https://github.com/{repository}/archive/{branch}.zip",
            f"https://colab.research.google.com/github/{repository}/blob/{branch}/{quote(folder)}/",
            f"https://mybinder.org/v2/gh/{repository}/{quote(branch, safe='')}",
        )
    if re.search("/(tree|blob)/", address):
        raise CourseError("That is a page inside the repository. Give the address that you would clone.")
    return Host(f"git+{address}", binder=f"https://mybinder.org/v2/git/{quote(address, safe='')}/HEAD")


def hosted(address: str, out: Path) -> None:
    host = host_at(address, out.name)
    written = {lesson.name: _copy(lesson, host) for lesson in files.lessons()}
    links = _links(host)
    written["README.md"] = f"<!-- {pages.SIGNATURE} -->\n\n{links}"
    written["index.html"] = pages.page("treecore", Markup(f"<main>{pages.MARKDOWN.render(links)}</main>"))
    write_all(out, written, _is_replaceable)
    print(f"Wrote {len(files.lessons())} lessons to {out}, with links in README.md and index.html.")
    if host.colab:
        print(f"Commit that folder at the top of the repository, and push it. The links expect {host.colab}")
    else:
        print("Put that whole folder where your class can reach it.")


def _copy(lesson: Path, host: Host) -> str:
    """It keeps the lesson's stamp, by which marking knows its edition."""
    notebook = nbformat.read(lesson, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":  # Colab cannot follow a link to a file beside the notebook.
            cell.source = LESSON_LINK.sub(lambda link: host.colab + link[0], cell.source)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(INSTALL.format(host.package), id="install"))
    notebook.metadata.treecore.hosted = stamp.fingerprint(notebook.cells)
    return nbformat.writes(notebook) + "\n"


def _is_replaceable(path: Path) -> bool:
    """Whether it is one of this command's pages, or one of its copies that nobody has edited."""
    if path.suffix == ".ipynb":
        return stamp.read(path).get("hosted") == stamp.fingerprint(stamp.cells(path))
    return pages.is_ours(path) and HEADING.encode() in path.read_bytes()


def _links(host: Host) -> str:
    rows = []
    for lesson in files.lessons():
        title = stamp.cells(lesson)[0]["source"].partition("\n")[0].removeprefix("# ")
        ways = [f"[{'Colab' if host.colab else 'Download'}]({host.colab}{lesson.name})"]
        if host.binder:  # It has the course already, so it opens the plain lesson.
            ways.append(f"[Binder]({host.binder}?urlpath=lab/tree/notebooks/{lesson.name})")
        rows.append(f"| {title} | {' · '.join(ways)} |")
    advice = [ON_COLAB if host.colab else f"{BY_HAND} Its first cell installs the course."]
    advice += [ON_BINDER] if host.binder else []
    table = "\n".join(["| Lesson | Open in |", "|---|---|", *rows])
    return "\n\n".join([f"# {HEADING}", *advice, table]) + "\n"
