"""What a learner has written in their own words, found in the code of their notebook."""

import re
from collections.abc import Iterable

# A pattern and not a syntax tree, so that a stray quote or backslash loses nobody's words.
QUOTES = r"""(?:["']{3}|["'])"""
WRITTEN = re.compile(
    rf"^explain\(\s*{QUOTES}([\w-]+){QUOTES}\s*,\s*{QUOTES}(.*?){QUOTES}?\s*\)?\s*\Z", re.S | re.M
)


def own_words(text: str) -> str:
    """Without the dots that marked the place."""
    return text.strip().removeprefix("...").removesuffix("\n...").strip()


def gather(cells: Iterable[str]) -> dict[str, str]:
    """What is written in a notebook's code cells, by id. Of several tries, the last that has words counts."""
    texts: dict[str, str] = {}
    for found in filter(None, map(WRITTEN.search, cells)):
        texts[found[1]] = own_words(found[2]) or texts.get(found[1], "")
    return texts
