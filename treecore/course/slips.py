"""Slips of Python, pandas and scikit-learn whose errors tell a beginner nothing."""

import ast
import io
import re
import tokenize
import traceback
from contextlib import suppress
from keyword import iskeyword

BRACKETS = (
    "Put round brackets round each comparison, as in `(a == 1) & (b > 2)`. Without them, Python does the "
    "`&` or `|` first."
)
SWAPPED = (
    "`{}` was given one column as `X`, and a table as `y`. The features go first, and the labels second."
)
BARE_WORDS = (
    "Python cannot read `{}`. If that is text, put quotes round it. If it is two values, put a comma "
    "between them."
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
    r"inconsistent numbers of samples|Number of labels=\d+ does not match": (
        "Two inputs there must be for the same rows, and their lengths differ. Have you mixed training with "
        "test? `train_test_split` gives `X_train, X_test, y_train, y_test`, in that order."
    ),
}


def advice(error: BaseException, code: str = "") -> list[str]:
    """What to do, if the error that `code` raised looks like one of these."""
    if isinstance(error, SyntaxError):
        words = "invalid syntax" in str(error) and _bare_words(code)  # Python names any other cause.
        return [BARE_WORDS.format(words)] if words else []
    if isinstance(error, TypeError | ValueError) and _lacks_brackets(code):
        return [BRACKETS]
    if function := given_labels_first(error):
        return [SWAPPED.format(function)]
    return [words for message, words in BY_MESSAGE.items() if re.search(message, str(error))]


def given_labels_first(error: BaseException) -> str:
    """The name of a function on the way to `error` whose `X` was a column, and whose `y` was a table."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        inputs = frame.f_code.co_varnames[: frame.f_code.co_argcount]
        if "X" in inputs and "y" in inputs:
            match [getattr(frame.f_locals.get(name), "shape", None) for name in "Xy"]:
                case [(_,), (_, columns)] if columns > 1:
                    return frame.f_code.co_name
    return ""


def _bare_words(code: str) -> str:
    """Two or more names side by side where a value belongs, as in `colour = dark red`."""
    words: list[str] | None = None  # None wherever no value has just begun
    with suppress(SyntaxError, tokenize.TokenError):
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            if token.type == tokenize.NAME and words is not None and not iskeyword(token.string):
                words.append(token.string)
            elif words and len(words) > 1:
                return " ".join(words)
            elif token.type not in (tokenize.NL, tokenize.COMMENT):
                words = [] if token.string in ("=", "==", ":", ",", "(", "[", "{") else None
    return ""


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
