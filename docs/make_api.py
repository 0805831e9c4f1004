"""Write api.md from the docstrings: `python docs/make_api.py`."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import treecore
import treecore.estimators

Key = tuple[str, str]  # an estimator's family and task
PAGE = Path(__file__).with_name("api.md")
FAMILIES = {"trees": "DecisionTree", "forests": "RandomForest", "boosting": "GradientBoosting"}
MODELS = {
    (family, task): getattr(treecore, start + task.title())
    for family, start in FAMILIES.items()
    for task in ("classifier", "regressor")
}
ELSEWHERE = """Elsewhere: [`draw` and `WrittenTree`](pictures.md), [`read_table`](your-own-data.md),
[`datasets`](../data/README.md), and the [differences from scikit-learn](how-trees-grow.md)."""


def prose(thing: object) -> str:
    """A docstring, up to its first section."""
    return re.split(r"\n\n\w+\n-+\n", inspect.getdoc(thing) or "")[0]


def entries(thing: object, section: str) -> list[tuple[str, ...]]:
    """The name, default (or "") and meaning of each entry in one section of a numpydoc docstring."""
    text = (inspect.getdoc(thing) or "").partition(f"{section}\n{'-' * len(section)}\n")[2].split("\n\n")[0]
    found = re.findall(r"^(\S.*) : .*?(?:default=(.*))?\n((?:    .*\n?)+)", text, flags=re.MULTILINE)
    return [(name, default, meaning.strip()) for name, default, meaning in found]


def call(function: object, name: str) -> str:
    assert callable(function)
    given = [each.replace(annotation=each.empty) for each in inspect.signature(function).parameters.values()]
    return f"{name}{inspect.Signature([each for each in given if each.name != 'self'])}"


def listing(rows: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"- {name}: {' '.join(meaning.split())}" for name, meaning in rows)


def families_of(keys: list[Key]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(family for family, _ in keys))


def among(some: list[Key], every: list[Key]) -> str:
    """What sets some of the estimators apart from the rest, such as "forest classifiers", or ""."""
    families = " and ".join(families_of(some)) if families_of(some) != families_of(every) else ""
    if len({task for _, task in some}) == len({task for _, task in every}):
        return families
    return f"{families.removesuffix('s')} {some[0][1]}s".strip()


def members() -> list[str]:
    """Each parameter, attribute and method once, under a heading for the estimators that share it."""
    found: dict[tuple[str, str, str], dict[Key, str]] = defaultdict(dict)  # each estimator's default
    for key, model in MODELS.items():
        for section in "Parameters", "Attributes":
            for name, default, meaning in entries(model, section):
                found[section, name, meaning][key] = default
        for name, method in inspect.getmembers(model, inspect.isfunction):
            if not name.startswith("_") and method.__module__.startswith("treecore"):
                found["Methods", call(method, name), prose(method)][key] = ""
    groups: dict[tuple[str, ...], dict[str, list]] = defaultdict(lambda: defaultdict(list))
    for (section, name, meaning), defaults in found.items():
        keys, families = list(defaults), families_of(list(defaults))
        usual, *others = dict.fromkeys(defaults.values())
        for other in others:
            some = [key for key in keys if defaults[key] == other]
            meaning += f" In {among(some, keys)}, the default is `{other}`."
        label = f"`{name}={usual}`" if usual else f"`{name}`"
        if only := among(keys, [key for key in MODELS if key[0] in families]):
            label += f" ({only})"
        groups[families][section].append((label, meaning))
    parts = []
    for families in sorted(groups, key=lambda families: -len(families)):
        parts.append(f"### {'All six' if families == (*FAMILIES,) else ' and '.join(families).capitalize()}")
        for section in "Parameters", "Methods", "Attributes":
            if rows := groups[families][section]:
                parts += [f"**{section}**", listing(rows)]
    return parts


def described(function: Any) -> list[str]:
    given, returned = (
        listing((f"`{name}`", meaning) for name, _, meaning in entries(function, section))
        for section in ("Parameters", "Returns")
    )
    name = function.__name__
    return [f"## {name}", f"`{call(function, name)}`", prose(function), given, "The result has:", returned]


def page() -> str:
    opening, *topics = re.split(r"\n\n(?=## )", prose(treecore.estimators))
    parts = ["<!-- Written by make_api.py from the docstrings. -->", "# API reference", opening, ELSEWHERE]
    parts += ["## Estimators", listing((f"`{model.__name__}`", prose(model)) for model in MODELS.values())]
    parts += members()
    for function in treecore.tuning_curve, treecore.compare, treecore.split_gains:
        parts += described(function)
    impurities = treecore.impurity.gini, treecore.impurity.entropy, treecore.impurity.error_rate
    rows = [(f"`{call(each, f'impurity.{each.__name__}')}`", prose(each)) for each in impurities]
    return "\n\n".join([*parts, "## impurity", listing(rows), *topics]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
