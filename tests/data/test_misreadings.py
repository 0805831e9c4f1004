"""Files that could be misread: each gives the right table, or a refusal whose way past does."""

import ast
import io
import json
import re
import struct
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from treecore.tables import TableError, decisions_of, read_table, workbooks

SAVED = Path(__file__).with_name("workbooks")
DATA = Path(__file__).parents[2] / "data"
ANSWERS = "".join(f"{900 + n},{['No', 'Yes'][n % 2]},{['Bus', 'Walk'][n % 3 == 0]}\n" for n in range(30))


def read(content, **options):
    return read_table(content.encode() if isinstance(content, str) else content, quiet=True, **options)


def advised(content, option, **options):
    """The table that results from pasting in the first `option` that the refusal offers."""
    with pytest.raises(TableError, match=f"{option}=") as refusal:
        read(content, **options)
    value = re.search(rf'{option}=(\[.*?\]|".*?"|\w+)', str(refusal.value))[1]
    return read(content, **{**options, option: ast.literal_eval(value)})


def stored(table):
    return json.loads(json.dumps(decisions_of(table)))


@pytest.mark.parametrize("path", sorted(DATA.glob("*.csv")), ids=lambda path: path.stem)
def test_the_courses_tables_open_with_no_question(path):
    expected = pd.read_csv(path, nrows=1_500)
    for part in expected, expected.select_dtypes(exclude="number"), expected.select_dtypes("number"):
        if part.shape[1] > 1:
            part = part.dropna(how="all")
            table = read(part.to_csv(index=False))
            assert (list(table), len(table)) == (list(part), len(part))


@pytest.mark.parametrize(
    "rows",
    [
        ["red,big,keep", "blue,small,sell", "red,small,keep", "blue,big,sell"],
        ["x,x,edible", "b,x,poisonous", "x,b,poisonous", "b,b,edible"] * 3,
        [f"pupil {letter},{['cat', 'dog'][n % 2]}" for n, letter in enumerate("abcdefghij")],
        ["Ann,2024-01-05", "Bo,2024-02-06"],
        ["wild,fish"] * 8 + ["tame,fish"],
        ["Ann,$12", "Bo,$15"],
        ["Ann,1990,2015", "Bo,1985,2011"],
        ["1,2,3", "2,2,1", "1,1,3", "3,2,2"],
    ],
)
def test_a_first_row_of_data_is_not_taken_for_names(rows):
    assert len(advised("\n".join(rows), "header_row")) == len(rows)


def test_a_name_may_also_be_a_value():
    assert len(read("sky,play\n" + "sun,play\nrain,stay in\n" * 6)) == 12
    assert len(read("who,Tea,Milk\nAnn,Tea,\nBo,,Milk\nCy,Tea,Milk\n")) == 3


@pytest.mark.parametrize(
    "headings",
    [
        ",Response,Response\n",
        ",,Response\n",
        "Response ID,Do you swim?,How do you travel?\n",
        'Response ID,Do you swim?,How do you travel?\n"{""ImportId"":""id""}",{QID1},{QID2}\n',
    ],
)
def test_further_rows_of_headings_are_refused_and_then_known_in_a_second_file(headings):
    table = advised("id,Q1,Q2\n" + headings + ANSWERS, "skip_rows")
    assert_frame_equal(table, read("id,Q1,Q2\n" + ANSWERS))
    assert len(read("id,Q1,Q2\n" + headings + "7,Yes,Bus\n", like=stored(table))) == 1


@pytest.mark.parametrize(
    ("rows", "examples"),
    [
        ("N,3 N,4 Total,7 S,1 S,2 Total,3", [3, 4, 1, 2]),
        ("N,3 N,4 Norden,7 S,1 S,2 Süden,3 Gesamt,10", [3, 4, 1, 2]),
        ("N,3 N,4 N-total,7 S,5 S-total,5 E,2 E,6", [3, 4, 5, 2, 6]),
        ("a,12 b,30 c,9 Alle,51", [12, 30, 9]),
        ("World,51 a,12 b,30 c,9", [12, 30, 9]),
        ("a,12 b,30 c,9 d,4 e,8 ,63 f,7 g,11", [12, 30, 9, 4, 8, 7, 11]),
        ("a,10.3 b,20.3 c,30.3 d,400.3 all,461.3", [10.3, 20.3, 30.3, 400.3]),
    ],
)
def test_totals_are_refused_under_any_label_and_anywhere(rows, examples):
    content = "region,units\n" + rows.replace(" ", "\n")
    assert advised(content, "skip_rows")["units"].tolist() == examples
    assert len(advised(content, "keep_rows")) == len(rows.split())


def test_small_numbers_that_add_up_by_chance_are_examples():
    assert len(read("id,a,b\n" + "".join(f"{n},{2 * n},{3 * n}\n" for n in range(40)))) == 40
    assert len(read("eclipse,minutes\n" + "total,2\npartial,2\ntotal,3\ntotal,1\npartial,4\n" * 4)) == 20
    assert len(read("firm,staff\nBP,9\nTotal,4\n", keep_rows=3)) == 2


def test_ticked_options_are_not_decimals():
    ticks = ["1", "2", "1,3", "2,10", "3", "12,25"]
    beside_points = "height,sports\n" + "".join(f'1.5,"{cell}"\n' for cell in ticks)
    assert read(beside_points)["sports"].tolist() == ticks
    alone = beside_points.replace("1.5", "x")
    assert advised(alone, "text")["sports"].tolist() == ticks
    assert advised(alone, "decimal")["sports"].tolist() == [1, 2, 1.3, 2.1, 3, 12.25]
    assert read("a;b\n1,5;x\n2;y\n")["a"].tolist() == [1.5, 2]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_pounds_have_thousands_but_euros_may_not(encoding):
    content = 'item,price\nsofa,"£1,037"\nchair,£95\n'
    assert read(content.encode(encoding))["price"].tolist() == [1037, 95]
    for price in "€1,037", "€1.037":
        with pytest.raises(TableError, match="decimal="):
            read(f'item,price\nsofa,"{price}"\n')


def test_a_workbooks_own_numbers_ignore_the_decimal_mark_of_its_text():
    pd.DataFrame({"a": [1.234], "b": ["12,5"]}).to_excel(saved := io.BytesIO(), index=False)
    assert read(saved, decimal=",").iloc[0].tolist() == [1.234, 12.5]


def test_other_formats_are_refused_by_name():
    with pytest.raises(TableError, match="ARFF"):
        read("% pets\n@RELATION pets\n@attribute pet {cat,dog}\n@attribute fur {no,yes}\n@data\ncat,yes\n")
    for gap in "  ", "\t":
        content = (
            f' mpg  cyl   hp{gap}name\n 18.0  8  130.0{gap}"ford torino"\n' + f' 9.5  4   95.0{gap}"vw"\n' * 3
        )
        table = advised(content, "separator")
        assert table.iloc[0].tolist() == [18, 8, 130, "ford torino"]
        assert_frame_equal(read(content, like=table), table)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("town, county;height\nLeeds;1,5\nYork;2,5\n", ["town, county", "height"]),
        ('a,"b;c"\n1,"x;y"\n2,"y;z"\n', ["a", "b;c"]),
        ("name,pets\nAnn,cat;dog\nBo,cat;eel\n", ["name", "pets"]),
        ("sep=;\na;b\n1;2\n", ["a", "b"]),
    ],
)
def test_the_separator_is_not_one_inside_the_values(content, names):
    assert list(read(content)) == names


def test_another_alphabet_is_asked_about_once():
    content = ("town,about\n" + "Москва,большой город на реке\n" * 9).encode("cp1251")
    table = advised(content, "encoding")
    assert table["town"][0] == "Москва"
    assert read("town,about\nОмск,да\n".encode("cp1251"), like=stored(table))["town"][0] == "Омск"
    assert read("town,about\nОмск,да\n", like=table)["town"][0] == "Омск"
    with pytest.raises(TableError, match="unknown encoding"):
        read(content, encoding="russian")


@pytest.mark.parametrize(
    ("word", "encoding"),
    [("Łódź w środku", "cp1250"), ("Αθήνα", "cp1253"), ("±½ °C µg", "cp1252")],
)
def test_letters_are_right_or_asked_about(word, encoding):
    content = f"{word};b\n1;2\n".encode(encoding)
    assert list(read(content, encoding=encoding)) == [word, "b"]
    try:
        assert list(read(content)) == [word, "b"]
    except TableError as refusal:
        assert "encoding=" in str(refusal)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("word", ["great 😀", "°C", "Straße Ü", "上"])
def test_unicode_is_never_asked_about(word, encoding):
    assert read(("says,n\n" + "fine,1\n" * 40 + f"{word},1\n").encode(encoding))["says"].iloc[-1] == word


def test_characters_that_phones_and_other_keyboards_type():
    table = read("n,when\n１２．５,1/13/2024 3:05\u202fPM\n\u200e٧,1/14/2024 9:00\u00a0AM\n")
    assert (table["n"].tolist(), table["when"].dt.hour.tolist()) == ([12.5, 7], [15, 9])


def test_numbers_that_may_be_a_spreadsheets_dates_are_pointed_out():
    table = read("joined,pay\n45366,41000\n45232,45500\n44745,38000\n")
    assert [(note["kind"], note["column"]) for note in table.attrs["notes"]] == [("dates", "joined")]


def test_a_path_is_advised_in_a_form_that_python_accepts():
    with pytest.raises(TableError, match='forward slashes.*"C:/Users/') as refusal:
        read_table("C:\temp\new.csv")
    assert isinstance(refusal.value.__cause__, FileNotFoundError)


@pytest.mark.parametrize("form", [lambda table: table, stored], ids=["table", "json"])
@pytest.mark.parametrize(
    ("first", "options", "second", "expected"),
    [
        ("x;y\n12.500;0,5", {}, "x;y\n13.500;1", 13_500),
        ("x;y\n12.500;a", {"decimal": ","}, "x,y\n13.500,a", 13_500),
        ("x;y\n900;0,5", {}, "x;y\n13.500;1", 13_500),
        ('x,y\n"1,200.5",a', {}, 'x,y\n"1,300",a', 1_300),
        ("x,y\n-999,a\n3,b", {"missing": -999}, "x,y\n-999.0,a", np.nan),
        ("x,y\n3 km,a", {}, "x,y\n4,a", 4),
        ("x,y\n13/02/2024,a", {}, "x,y\n01/02/2024,a", pd.Timestamp(2024, 2, 1)),
        ("x,y\n02/13/2024,a", {}, "x,y\n01/02/2024,a", pd.Timestamp(2024, 1, 2)),
        ("x,y\nAA,a", {"text": "x"}, "x,y\naa,a", "aa"),
        ("x,y\nYes,a", {}, "Y,X\na,YES", "Yes"),
        ("x,y\nA1,a", {}, "Exported,today\nx,y\n1.50,a", "1.50"),
        ("Made by,Ann\nx,y\n1,a", {"header_row": 2}, "x,y\n5,a", 5),
        ("x,y\n,a", {}, "x,y\nword,a", "word"),
    ],
)
def test_a_second_file_is_read_as_the_first_was(form, first, options, second, expected):
    value = read(second, like=form(read(first, **options)))["x"][0]
    assert value == expected or (pd.isna(value) and pd.isna(expected))


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("5 miles", "8 km", "'8 km' in row 2.*had 'miles'"),
        ("5", "8 km", "had no unit"),
        ("45%", "0.45", "had '%'"),
        ("1.5", "2,5", 'decimal mark was ".".*decimal=","'),
        ("13/02/2024", "02/13/2024", "first file.*dayfirst=False"),
        ("2024-02-13", "45366", "should hold dates"),
        ("3", "2024-02-13", "should hold numbers"),
        ("3", "True", "should hold numbers"),
        ("True", "1", "should hold True or False"),
    ],
)
def test_a_second_file_that_clashes_is_refused(first, second, message):
    with pytest.raises(TableError, match=message):
        read(f"x;y\n{second};a", like=stored(read(f"x;y\n{first};a")))


def test_an_option_wins_over_the_first_table():
    first = read("id;x\n1;1.5\n")
    assert read("id;x\n01;2,5\n", like=first, text="id", decimal=",").iloc[0].tolist() == ["01", 2.5]


def test_columns_with_no_names_are_matched_only_if_there_are_as_many():
    first = read("keep,red,big\nsell,blue,small\n", header_row=0)
    assert read("sell,red,small\n", like=stored(first)).shape == (1, 3)
    with pytest.raises(TableError, match="had 3 columns with no names, and this one has 2"):
        read("red,small\n", like=first)


def test_the_sheet_is_remembered_and_a_newer_record_is_refused():
    record = stored(read_table(SAVED / "people.xlsx", sheet="Teams"))
    assert list(read_table(SAVED / "people.ods", like=record)) == ["team", "score"]
    with pytest.raises(TableError, match="newer treecore"):
        read("a,b\n1,2", like={**record, "version": 2})


def changed_ods(old, new):
    with zipfile.ZipFile(SAVED / "people.ods") as book, zipfile.ZipFile(copy := io.BytesIO(), "w") as changed:
        for name in book.namelist():
            changed.writestr(name, book.read(name).replace(old, new, 1))
    return copy.getvalue()


def changed_xls(record, offset, *values):
    """Overwrite 16-bit fields in the first record that has this kind and length."""
    content = bytearray((SAVED / "people.xls").read_bytes())
    struct.pack_into(
        f"<{len(values)}H", content, content.index(struct.pack("<HH", *record)) + 4 + offset, *values
    )
    return bytes(content)


def test_a_far_stray_cell_is_refused_before_anything_is_loaded(monkeypatch):
    stray = (
        b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
        b'<table:table-row><table:table-cell table:number-columns-repeated="900"/>'
        b'<table:table-cell office:value-type="float" office:value="1"/></table:table-row></table:table>'
    )
    monkeypatch.setattr(workbooks.calamine, "CalamineWorkbook", None)
    for content in changed_ods(b"</table:table>", stray), changed_xls((0xFD, 10), 0, 65_000, 250):
        with pytest.raises(TableError, match="A stray value far from the rest"):
            read(content)


def test_a_nearer_stray_cell_is_no_example():
    table = read("a,b\nx,1\ny,2\n" + ",\n" * 500 + ",7\n")
    assert (len(table), "row 504: 7" in table.attrs["notes"][0]["message"]) == (2, True)


def test_the_learner_is_told_of_hidden_rows():
    book = openpyxl.load_workbook(SAVED / "people.xlsx", data_only=True)
    book.worksheets[0].row_dimensions[5].hidden = True
    book.save(xlsx := io.BytesIO())
    ods = changed_ods(b"<table:table-row ", b'<table:table-row table:visibility="filter" ')
    for content in xlsx, ods, changed_xls((0x208, 16), 12, 0x120):
        assert "hidden" in str(read(content).attrs["notes"])
    for path in SAVED.glob("people.*"):
        assert "hidden" not in str(read_table(path).attrs["notes"])


def test_a_damaged_xls_is_refused():
    for size in 8, 600, 3_000:
        with pytest.raises(TableError, match="damaged"):
            read((SAVED / "people.xls").read_bytes()[:size])


@pytest.mark.parametrize("kinds", [["AA", "Aa", "aa"], ["RrYy", "rrYY", "RRyy", "rryy"]])
def test_genotypes_keep_their_capitals(kinds):
    table = read("genes,plant\n" + "".join(f"{kind},tall\n" for kind in kinds * 3), header_row=1)
    assert table["genes"].tolist() == kinds * 3
    assert read(f"genes,plant\n{kinds[1]},tall\n", like=table[:1])["genes"][0] == kinds[1]


MARKS = ["Ann,61,7.5", "Bo,48,3.25", "Cy,90,4", "Di,72,9.5", "Ed,55,6", "Flo,83,8"]


@pytest.mark.parametrize("place", [0, 6])
@pytest.mark.parametrize("row", ["Class average,68.2,6.38", "Avg.,68,", "Median mark,66.5,6.75"])
def test_a_row_of_averages_is_asked_about(row, place):
    content = "\n".join(["name,mark,hours", *MARKS[:place], row, *MARKS[place:]])
    assert advised(content, "skip_rows")["name"].tolist() == [line.split(",")[0] for line in MARKS]
    assert len(advised(content, "keep_rows")) == 7


@pytest.mark.parametrize("rows", [["Mean Girls,68,2.5"], ["Joe Average,68,6.4"] * 3])
def test_average_can_be_just_a_word(rows):
    assert len(read("\n".join(["name,mark,hours", *rows, *MARKS]))) == len(rows) + 6


@pytest.mark.parametrize("score", ["", ",{}"])
def test_average_can_be_an_answer_on_a_scale(score):
    words = {1: "poor", 2: "poor", 3: "average", 4: "good", 5: "good"}
    rows = [f"{words[n]},Leeds{score.format(n)}" for n in (5, 1, 4, 3, 2, 5, 1, 2, 4)]
    assert len(read("\n".join(["rated,town" + score.format("score"), *rows]))) == 9
