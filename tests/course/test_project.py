"""Lesson 14's own cells, run on tables that it was not written for."""

import csv
import json
import pickle
import re
import subprocess
import sys
import warnings
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score

from treecore import DecisionTreeClassifier, datasets, read_table
from treecore.course import project, source
from treecore.course.commands.cli import main
from treecore.estimators.problem import NUMBER, pose
from treecore.estimators.tuning import TuningCurve
from treecore.tables import TableError
from treecore.widgets import ColumnCheck

HOSTILE = ["'); open('pwned', 'w'); ('", '"""{x}\\', "=cmd|' /C calc'!A0", "<b>x</b>", "$a$ 年龄", "self"]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(ColumnCheck, "store", {})


def lesson(file="", choices="", choice="tree", edit="", **names):
    """Run the lesson's cells with these choices typed in. A warning is a failure."""
    variables = {"display": print, "cross_val_score": cross_val_score, "pd": pd}
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for code in source.find("14").texts("code"):
            if any(call in code for call in ["ask(", "explain(", "solved(", "tally(", "Upload(", "visits"]):
                continue
            for name, value in {"file": file, **names}.items():
                if code.startswith(f'{name} = ""'):
                    code = code.replace('""', repr(str(value)), 1)
            code = code.replace('choice = "tree"', f"choice = {choice!r}")
            code = code.replace(
                "columns = ColumnCheck(table)", f"{edit}\ncolumns = ColumnCheck(table, {choices})"
            )
            if "price_error" not in code:
                exec(re.sub(r"Forest\(\s+100,", "Forest(10,", code), variables)
        variables["script"] = project.Script(variables["scores"])
        variables["their_scores"] = variables["script"].run()
    pictures = [
        project.draw_target(variables["problem"]),
        project.draw_curve(variables["curve"], variables["problem"], variables["depth"]),
        project.draw_mistakes(variables["scores"]),
    ]
    for picture in pictures:
        assert ElementTree.fromstring(picture.svg) is not None and not re.search(r"\bnan\b", picture.svg)
    assert variables["their_scores"]["baseline"] == pytest.approx(variables["scores"].score("baseline"))
    return variables


def saved(table, name="mine.csv"):
    table.to_csv(name, index=False)
    return name


def cells(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(
    ("column", "change"),
    [("fare", "table.fare ** 0.5"), ("age", "table.age.fillna(28)"), ("sex", "table.sex == 'male'")],
)
def test_a_feature_changed_in_python_is_not_saved(column, change, tmp_path):
    with pytest.raises(TableError, match=f"you changed '{column}' in Python"):
        lesson(edit=f"table[{column!r}] = {change}", folder="mine")
    assert not (tmp_path / "mine").exists()


def test_rows_may_be_dropped_and_columns_added_in_python():
    edit = "table = table[table.age > 5].sort_values('age').assign(family=table.sibsp + table.parch)"
    run = lesson(edit=edit, folder="mine")
    with pytest.raises(TableError, match="lacks: 'family'"):
        project.predict_file(run["saved"], project.PRACTICE_FILE)


def test_kaggles_files_become_a_submission(reference):
    run = lesson(reference / "kaggle_titanic_train.csv", new_file=reference / "kaggle_titanic_test.csv")
    assert set(run["problem"].left_out) == {"PassengerId", "Name", "Ticket", "Cabin"}
    head, *rows = cells("predictions.csv")
    assert head == ["PassengerId", "Survived"]
    assert [row[0] for row in rows] == [str(n) for n in range(892, 1310)]
    women = pd.read_csv(reference / "kaggle_titanic_test.csv")["Sex"] == "female"
    assert np.mean([row[1] == str(int(woman)) for row, woman in zip(rows, women, strict=True)]) > 0.8


@pytest.mark.parametrize("target", ["Class", "Maximum longevity (yrs)"])
def test_anage_works_as_it_is(reference, target):
    run = lesson(reference / "anage_data.txt", repr(target))
    assert {"HAGRID", "Common name", "Species"} <= set(run["problem"].left_out)
    assert run["depth"] > 0  # A lifespan of 15,000 years must not hide every pattern.
    if target == "Class":
        assert "tree is better than the baseline" in repr(run["card"])
    else:
        assert run["problem"].y_train.max() == 15_000


def test_a_number_as_the_target():
    run = lesson(datasets.FOLDER / "penguins.csv", "'body mass (g)'")
    problem, scores = run["problem"], run["scores"]
    assert "Left out 2 rows" in repr(run["card"])
    assert scores.score("baseline") == pytest.approx((problem.y_test - problem.y_train.median()).abs().mean())
    low, high = scores.interval("tree")
    assert 150 < low < scores.score("tree") < high < 400
    assert run["their_scores"]["tree"] == pytest.approx(scores.score("tree"), rel=0.15)


@pytest.mark.parametrize("labels", [[True, False], [1, 2], ["007", "None"]])
def test_noise_gives_no_tree_and_no_claim(labels):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.random(200), "y": rng.choice(labels, 200, p=[0.85, 0.15])})
    run = lesson(saved(table))
    assert run["depth"] == 0
    assert "tree is better" not in repr(run["scores"])
    assert run["their_scores"]["tree"] == pytest.approx(run["scores"].score("tree"))


@pytest.mark.parametrize(
    ("folds", "depth"),
    [
        ([[-9, -9, -9], [-4, -5, -6], [-3.8, -4.8, -5.8]], 1),
        ([[-9, -9, -9], [-6, -7, -8], [-4, -5, -6]], 2),
        ([[-9, -9, -909], [-7, -7, -907], [-5, -5, -905]], 2),  # One fold is spoilt at every depth.
        ([[-5, -5, -5], [-6, -6, -6], [-7, -7, -7]], 0),
    ],
)
def test_the_depth_is_the_shallowest_that_cannot_be_told_from_the_best(folds, depth):
    scores = pd.DataFrame(folds, dtype=float)
    assert project.choose_depth(TuningCurve("max_depth", [0, 1, 2], scores, scores)) == depth


def test_dates_booleans_gaps_and_rare_classes():
    rng = np.random.default_rng(0)
    days = pd.Series(pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 300, 150), "D"))
    flags = pd.Series(rng.choice([True, False, None], 150))
    y = np.where(days > "2024-06-01", "late", "early").astype(object)
    y[:5] = "odd", "odder", "odder", None, None
    table = pd.DataFrame({"day": days.mask(days.index % 30 == 7), "flag": flags, "y": y})
    run = lesson(saved(table), "keep=['day'], forecast=False")
    assert "2024-0" in run["tree"].rules()
    assert min(run["scores"].score("tree"), run["their_scores"]["tree"]) > 0.85
    for caution in "Left out 2 rows", "too few to learn or to test: 'odd', 'odder'", "drawn at random":
        assert caution in repr(run["card"])


def test_one_wild_target_is_named_and_hides_no_leak():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.random(200)})
    y = (10 * table["x"] + rng.normal(size=200)).mask(table.index == 0, 99_999)
    run = lesson(saved(table.assign(doubled=2 * y, y=y)))
    assert "is 99999 in 1 row, unlike" in repr(run["card"])
    assert "leak" in run["problem"].left_out["doubled"]


def test_a_skewed_target_is_kept_as_it_is():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.random(300), "y": rng.lognormal(12, 0.5, 300).round()})
    table.loc[0, "y"] = 90_000_000
    table.loc[pose(table, "y", NUMBER).y_test.index[0], "y"] = 80_000_000
    run = lesson(saved(table))
    problem, scores = run["problem"], run["scores"]
    assert problem.y_train.max() == 90_000_000
    assert pd.concat([problem.y_train, problem.y_test]).sort_index().tolist() == table["y"].tolist()
    assert 0 < scores.interval("tree")[0] < scores.score("tree")
    assert "whose target is 80,000,000" in repr(run["card"])
    assert "log axis" in project.draw_mistakes(scores).svg
    with pytest.raises(ValueError, match="small letters"):
        project.draw_mistakes(scores, "Forest")


def test_the_smallest_table():
    run = lesson(saved(datasets.load_iris()[40:60]), "keep='petal width (cm)'")
    low, high = run["scores"].interval("tree")
    assert low < 0.6 and high == 1
    assert "cannot tell the tree from the baseline" in repr(run["scores"])


def test_hostile_names_and_values_stay_text(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({name: rng.choice(HOSTILE, 90) for name in HOSTILE})
    table["size"] = rng.random(90)  # Or else the first row could be an example.
    table[HOSTILE[2]] = table[HOSTILE[3]].where(rng.random(90) < 0.7, HOSTILE[2])
    table.insert(0, "id", [f"@SUM({n})" for n in range(90)])
    file = saved(table, "'); open('pwned', 'w') #{0} é.csv")
    run = lesson(file, repr(HOSTILE[2]), folder="out", new_file=file)
    printed = subprocess.check_output([sys.executable, "-I", "out/model.py"], text=True)
    assert f"tree: accuracy {run['their_scores']['tree']:.1%}" in printed
    assert "treecore" not in run["script"].code
    assert not list(tmp_path.rglob("pwned"))
    for name in "model_card.html", "tree.svg":
        page = (tmp_path / "out" / name).read_text("utf-8")
        assert "&lt;b&gt;x" in page and "<b>x" not in page
    for path in "predictions.csv", "out/training_rows.csv", "out/test_rows.csv":
        written = [cell for row in cells(path) for cell in row]
        assert f"'{HOSTILE[2]}" in written
        assert not [cell for cell in written if cell.startswith(("=", "@", "+", "-"))]


def test_saving_never_overwrites(tmp_path, capsys):
    run = lesson(folder="out")
    assert project.save_project("out", run["card"], run["script"]).name == "out"
    (tmp_path / "out" / "model.py").write_text("my edits")
    assert project.save_project("out", run["card"], run["script"]).name == "out-2"
    assert (tmp_path / "out" / "model.py").read_text() == "my edits"
    (tmp_path / "predictions.csv").write_text("mine")
    path = project.save_predictions(pd.DataFrame({"code": ["007"], "change": [-1.5]}))
    assert (tmp_path / "predictions.csv").read_text() == "mine"
    assert cells(path)[1] == ["007", "-1.5"]
    assert capsys.readouterr().out.count("which is kept") == 2

    problem, tree = run["problem"], run["tree"]
    with pytest.raises(TableError, match="new file lacks: 'sex'"):
        project.predict_rows(tree, run["table"].drop(columns="sex"), problem)
    stale = DecisionTreeClassifier().fit(problem.X_train[["age"]], problem.y_train)
    with pytest.raises(ValueError, match="Run the cells above again"):
        project.Scores(problem, run["baseline"], stale, run["forest"])


def shop(name, ids, unit="km", **columns):
    rng, rows = np.random.default_rng(len(ids)), len(ids)
    driven, colour = rng.integers(1, 900, rows), rng.choice(["red", "grey"], rows)
    band = np.where((driven > 400) ^ (colour == "red") ^ (rng.random(rows) < 0.2), "18-25", "26-40")
    table = pd.DataFrame(
        {"id": ids, "driven": [f"{n} {unit}" for n in driven], "colour": colour, "band": band}
    )
    return saved(table.assign(**columns), name)


@pytest.mark.parametrize("choice", ["tree", "forest"])
def test_the_command_gives_the_notebooks_predictions_with_ids_and_classes_as_written(choice):
    ids = ["00017", "18", "1e5", "ab", "AB", "-3", *(f"{n:05}" for n in range(40))]
    run = lesson(
        shop("a.csv", range(200)), choice=choice, folder="my shop", new_file=shop("b.csv", ids, band="")
    )
    assert main(["predict", "my shop", "b.csv", "--out", "again.csv"]) == 0
    fitted = run[choice].predict(read_table("b.csv", like=run["table"], text="id")[["driven", "colour"]])
    assert set(fitted) == {"18-25", "26-40"}
    assert (
        cells("again.csv")
        == cells("predictions.csv")
        == [["id", "band"], *map(list, zip(ids, fitted, strict=True))]
    )


def test_the_command_refuses_what_it_cannot_predict_rightly(capsys):
    lesson(shop("a.csv", range(200)), folder="shop")
    about, model = Path("shop/project.json"), Path("shop/model.pickle")

    def refusal(*words):
        assert main(["predict", *words]) == 1
        return capsys.readouterr().err

    assert "miles" in refusal("shop", shop("b.csv", range(9), "miles"))
    assert "lacks: 'colour'" in refusal("shop", saved(pd.DataFrame({"id": [1, 2], "driven": [5, 6]})))
    assert "holds no saved model" in refusal("a.csv", "shop")
    for content in model.read_bytes()[:99], pickle.dumps(Path("x").touch):
        model.write_bytes(content)
        assert "cannot be opened" in refusal("shop", "a.csv")
    about.write_text(json.dumps({"format": 2}))
    assert "newer treecore" in refusal("shop", "a.csv")
    assert not Path("predictions.csv").exists()


def test_a_tilde_means_the_home_folder(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    lesson(folder="~/out")
    assert (tmp_path / "home" / "out" / "model.py").is_file()


def test_samples_are_declared():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(0, 20, (5200, 2)), columns=["a", "b"])
    run = lesson(saved(table.assign(y=table["a"] + table["b"] + rng.random(5200))))
    assert "sample of 4,000 of the 4,160 training rows" in repr(run["card"])
    assert "sample of 500 of the 1,040 test rows" in project.draw_mistakes(run["scores"]).svg
    assert "sample of 2,000" in run["columns"].page()
