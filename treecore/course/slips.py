"""Slips of Python and pandas whose errors tell a beginner nothing."""

import ast
import re

BRACKETS = (
    "Put round brackets round each comparison, as in `(a == 1) & (b > 2)`. Without them, Python does the "
    "`&` or `|` first."
)
BY_MESSAGE = {
    r"(method|function)' object is not subscriptable": (
        "A function needs its round brackets before any square ones, as in `.max()[...]`. Is a `()` missing, "
        "or have you written `[]` for it?"
    ),
    r"truth value of (a Series|a DataFrame|an array with more)": (
        "`if`, `and`, `or` and `not` need one True or False, and this has one for each row. To combine "
        "columns, use `&`, `|` and `~`, with round brackets round each comparison."
    ),
}


def advice(error: Exception, code: str) -> list[str]:
    """What to do, if the error that `code` raised looks like one of these."""
    if isinstance(error, TypeError | ValueError) and _lacks_brackets(code):
        return [BRACKETS]
    return [words for message, words in BY_MESSAGE.items() if re.search(message, str(error))]


def _lacks_brackets(code: str) -> bool:
    """Python reads `a == 1 & b > 2` as a chain of two comparisons, with `1 & b` in the middle."""
    try:
        comparisons = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Compare)]
    except SyntaxError:
        return False
    middles = [middle for comparison in comparisons for middle in comparison.comparators[:-1]]
    return any(
        isinstance(each, ast.BinOp) and isinstance(each.op, ast.BitAnd | ast.BitOr) for each in middles
    )
