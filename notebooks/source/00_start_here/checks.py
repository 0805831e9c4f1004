"""Lesson 00: start here."""

from typing import Any

from treecore import nodes
from treecore.course.lesson import Lesson, Mistake, Wrong
from treecore.datasets import load_primates
from treecore.written import WrittenTree

lesson = Lesson("00")

lesson.question(
    "00-restart",
    "You save this notebook, shut everything down, and open it again tomorrow. What is still there?",
    {
        "Everything": "Nearly. The page is all there, but Python starts afresh and has forgotten your "
        "variables.",
        "What I typed, but not Python's variables": "The page is saved. The kernel, which is the Python that "
        "runs your cells, starts with an empty memory, so run the cells again from the top.",
        "Nothing": "Saving keeps every cell and its output. Only Python's memory is lost.",
    },
    answer="What I typed, but not Python's variables",
)

lesson.question(
    "00-no-tail",
    "A dog has a tail. What does this tree say about a dog?",
    {
        "It says monkey": "A yes at the root leads straight to that leaf. A tree gives one of its own "
        "classes for whatever you show it, however silly the answer.",
        "It says that it does not know": "No leaf says that. A tree cannot tell when an animal is new to it.",
        "It asks more questions first": "After a yes at the root there are no more questions.",
    },
    answer="It says monkey",
)

lesson.value(
    "00-depth",
    "depth",
    expected=3,
    hints=[
        "Find the leaf that is furthest from the root.",
        "Walk from the root to that leaf, and count the questions that you answer on the way.",
    ],
    mistakes=[
        Mistake(
            "counts-leaves", "Did you count leaves, or rows of boxes? Depth counts only questions.", like=4
        ),
        Mistake("counts-nodes", "That is every node. Follow just one path, and count its questions.", like=7),
        Mistake(
            "short-path",
            "Some animals take that many. Can any take more?",
            when=lambda n: n in (1, 2),
        ),
    ],
    praise="A human and a gibbon are each asked three questions.",
)

MALFORMED = Mistake("malformed", "Compare yours with the trees above.")


def written(tree: Any) -> WrittenTree:
    """The learner's tree, or a verdict that says what is wrong with its shape."""
    try:
        return WrittenTree(tree)
    except (TypeError, ValueError) as error:
        raise Wrong(str(error), MALFORMED.name) from error


@lesson.custom(
    "00-everyday",
    "everyday",
    hints=[
        'Start with the first thing that you would ask, such as `"Is it raining?"`. That goes in `everyday`.',
        'After `"yes":` put what you would do, in quotes. Then fill in `follow_up`, asked after a no.',
    ],
    mistakes=[
        MALFORMED,
        Mistake("name-in-quotes", "Leave the quotes off, so that Python uses your dictionary of that name."),
        Mistake("one-question", "Put a second dictionary at the end of one branch."),
        Mistake("question-in-leaf", "A leaf holds a decision. To ask something, put a dictionary there."),
        Mistake("same-either-way", "A question is worth asking only if its answer changes what you do."),
    ],
)
def check_everyday(tree: Any) -> str:
    model = written(tree)
    every = list(nodes.root(model).walk())
    for node in every:
        if node.is_leaf and node.outcome.strip().endswith("?"):
            raise Wrong(f"The leaf `{node.outcome}` is a question.", "question-in-leaf")
        if node.is_leaf and node.outcome == "follow_up":
            raise Wrong("One leaf is the text `follow_up`.", "name-in-quotes")
        decisions = {child.outcome if child.is_leaf else child.id for child in node.children}
        if len(decisions) == 1:
            raise Wrong(f"Every answer to `{node.question}` leads to the same decision.", "same-either-way")
    if sum(not node.is_leaf for node in every) < 2:
        raise Wrong("Your tree has fewer than two questions.", "one-question")
    return f"It has {model.get_n_leaves()} leaves and a depth of {model.get_depth()}."


@lesson.custom(
    "00-mend",
    "mended",
    optional=True,
    hints=[
        "Compare the Barbary macaque's row with the gorilla's. In which column do they differ?",
        'A question looks like `{"feature": "a column name", "yes": "a class", "no": "another class"}`.',
    ],
    mistakes=[
        MALFORMED,
        Mistake("peeks", "The keeper hides the name and the group. Ask about one of the four features."),
        Mistake(
            "not-a-class", "A leaf says monkey, ape or human. To ask a question, put a dictionary there."
        ),
        Mistake("macaque-still-wrong", "Which feature do all the apes have, and the macaque lack?"),
        Mistake("breaks-others", "Follow that animal down your tree. Where does it go astray?"),
    ],
    praise="It gets all 20 right. A keeper with other animals might still catch it out.",
)
def check_mended(tree: Any) -> None:
    model, animals = written(tree), load_primates()
    if any(node.feature in ("name", "group") for node in nodes.root(model).walk()):
        raise Wrong("Your tree asks for the answer.", "peeks")
    try:
        animals["guess"] = model.predict(animals)
    except (KeyError, ValueError) as error:
        raise Wrong(str(error), MALFORMED.name) from error
    wrong = animals[animals["guess"].astype(str).str.strip().str.lower() != animals["group"]]
    if len(wrong):
        last = wrong.iloc[-1]
        seen = (
            f"For the {last['name']} your tree says `{last['guess']}`, and the table says `{last['group']}`."
        )
        if str(last["guess"]).strip().lower() not in set(animals["group"]):
            raise Wrong(seen, "not-a-class")
        raise Wrong(seen, "macaque-still-wrong" if last["name"] == "Barbary macaque" else "breaks-others")
