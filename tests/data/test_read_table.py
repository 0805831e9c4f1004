import datetime
import io
import random
import zipfile
from pathlib import Path

import ipywidgets
import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from treecore import DecisionTreeClassifier, datasets
from treecore.tables import TableError, files, read_table, workbooks

SAVED = Path(__file__).with_name("workbooks")  # by LibreOffice 7.4
PEOPLE = pd.DataFrame(
    {
        "name": ["Zoë", "Smith, John", "José; “Pepe”", "Ana"],
        "height (cm)": [172.5, np.nan, 160.25, 181.0],
        "pets": [0, 2, 1, 1],
        "joined": pd.to_datetime(["2024-03-15", "2023-11-02", "2024-01-31", "2022-07-04"]).as_unit("us"),
        "member": [True, False, True, True],
    }
)
CLEAN = PEOPLE.to_csv(index=False, lineterminator="\n")
HEADER, *LINES = CLEAN.splitlines()


def read(content, **options):
    return read_table(content.encode(), **options)


def column(*cells, **options):
    """Read the cells as column x of a small table."""
    return read("x,y\n" + "".join(f'"{cell}",a\n' for cell in cells), **options)


def notes(table):
    return [(note["kind"], note["column"]) for note in table.attrs["notes"]]


def workbook(merge=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("separator", "decimal"), [",.", ";.", ";,", "\t.", "\t,", ",,", "|."])
def test_every_way_of_saving_gives_the_same_table(encoding, newline, separator, decimal):
    text = PEOPLE.to_csv(index=False, sep=separator, decimal=decimal, lineterminator=newline)
    table = read_table(text.encode(encoding))
    assert_frame_equal(table, PEOPLE)
    assert notes(table) == []


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("€ Zoë", "utf-8"), ("©™", "utf-8"), ("年龄", "utf-8"), ("Größe", "cp1252"), ("“x”–", "cp1252")],
)
def test_very_short_files_keep_their_characters(name, encoding):
    assert list(read_table(f"{name};b\n1;2\n".encode(encoding))) == [name, "b"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Our club", "", HEADER, *LINES],
        ["Our club,,,,", "Exported,Monday,,,", HEADER, *LINES],
        ["Members, spring 2024", HEADER, *LINES],
        ["", HEADER, "", LINES[0], ",,,,", *LINES[1:], "", ""],
        [f"{line}," for line in [HEADER, *LINES]],
        [f",{line}" for line in [HEADER, *LINES]],
        [f",{HEADER}", *(f"{n},{line}" for n, line in enumerate(LINES))],
        [
            f" {line} ".replace(",", " , ").replace("Smith ,  John", "Smith, John")
            for line in [HEADER, *LINES]
        ],
        [HEADER, "-,-,-,-,-", *LINES[:2], HEADER, *LINES[2:]],
        [HEADER, *LINES, "Total,513.75,4,,"],
        [HEADER, "---,:--,--:,:-:,---", *LINES, "Average,171.25,1,,"],
        [HEADER, *LINES, "", "Source: the secretary,,,,"],
    ],
)
def test_clutter_round_the_table_changes_nothing(lines):
    assert_frame_equal(read("\n".join(lines)), PEOPLE)


def test_skipped_rows_are_quoted_and_sparse_rows_are_kept():
    table = read("Our club\na,b,c\nx,1,2\ny,,\n\nSource: me\n")
    assert table["a"].tolist() == ["x", "y"]
    title, footnote = (note["message"] for note in table.attrs["notes"])
    assert "Our club" in title
    assert "row 6: Source: me" in footnote


def test_a_short_row_is_pointed_out():
    assert "row 3" in read("a,b,c\n1,2,3\n4,5\n6,7,8").attrs["notes"][0]["message"]


def test_an_excel_file_gives_the_same_table(tmp_path):
    PEOPLE.to_excel(tmp_path / "people.xlsx", index=False, startrow=2, startcol=1)
    assert_frame_equal(read_table(tmp_path / "people.xlsx"), PEOPLE)


def test_sheets():
    book = workbook(Cover=[["Read me"]], First=[["a", "b"], [1.234, 2]], Second=[["c", "d"], [3, 4]])
    first = read_table(book)
    assert (first["a"].tolist(), notes(first)) == ([1.234], [("sheet", None)])
    assert list(read_table(book, sheet="Second")) == ["c", "d"]
    with pytest.raises(TableError, match="no sheet 'Third'.*'Second'"):
        read_table(book, sheet="Third")


def test_a_merged_cell_counts_for_all_its_rows():
    book = workbook(merge="A2:A3", Data=[["team", "score"], ["red", 1], [None, 2], ["blue", 3]])
    assert read_table(book)["team"].tolist() == ["red", "red", "blue"]


def test_random_pieces_of_the_course_tables_survive_saving():
    rng = random.Random(0)
    tables = [datasets.load_penguins(), datasets.load_dinosaurs(), datasets.load_weather()]
    for seed in range(40):
        table = rng.choice(tables)
        piece = table[rng.sample(list(table), rng.randint(2, 5))].dropna(how="all")
        piece = piece.sample(8, random_state=seed).reset_index(drop=True)
        text = piece.to_csv(index=False, sep=rng.choice(",;\t"), decimal=rng.choice(".,"))
        assert_frame_equal(read(rng.choice(["", "A title\n"]) + text), piece, check_dtype=False)


def test_paths_bytes_open_files_and_uploads(tmp_path):
    path = tmp_path / "données 1.csv"
    path.write_text(CLEAN, encoding="utf-8")
    upload = ipywidgets.FileUpload()
    with pytest.raises(TableError, match="given 0. Upload one"):
        read_table(upload)
    file = {"name": "a.csv", "type": "", "size": 0, "last_modified": datetime.datetime(2024, 1, 1)}
    upload.value = [{**file, "content": memoryview(CLEAN.encode())}]
    opened = io.BytesIO(CLEAN.encode())
    for source in [
        path,
        str(path),
        opened,
        opened,
        io.StringIO(CLEAN),
        upload,
        upload.value,
        upload.value[0],
        {"a.csv": {"metadata": file, "content": CLEAN.encode()}},  # as ipywidgets 7 has it
    ]:
        assert_frame_equal(read_table(source), PEOPLE)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "12"], [1234.5, 12]),
        (["1.234,5", "1.234"], [1234.5, 1234]),
        (["1 234,5", "1'000"], [1234.5, 1000]),
        (["1,23,456", "−2", "(3)", "+4", "1e-3", ".5"], [123456, -2, -3, 4, 0.001, 0.5]),
        (["$1,200", "-$3.50"], [1200, -3.5]),
        ([" $1,200.00 ", " $(35.00)", " $-   ", "($2.00)"], [1200, -35, 0, -2]),
        (["R$ 12,50", "R$ 9,00"], [12.5, 9]),
        (["–5", "3"], [-5, 3]),
        (["45%", "2.5 %"], [45, 2.5]),
        (["12 kg", "8kg"], [12, 8]),
        (["1.234", "2.500"], [1.234, 2.5]),
        (["1.5", "?", "NA", "n/a", "", "None", "#DIV/0!"], [1.5] + [np.nan] * 6),
    ],
)
def test_numbers_as_people_write_them(cells, expected):
    np.testing.assert_array_equal(column(*cells)["x"], expected)


def test_a_doubtful_decimal_mark_follows_the_other_columns_or_is_asked_about():
    assert read("a;b\n1.234;0,5\n")["a"].tolist() == [1234]
    assert read("a;b\n1.234;0.5\n")["a"].tolist() == [1.234]
    with pytest.raises(TableError, match="'a' has '1.234' in row 2.*decimal="):
        read("a;b\n1.234;x\n")
    assert read("a;b\n1.234;x\n", decimal=",")["a"].tolist() == [1234]
    assert column("1,234", decimal=".")["x"].tolist() == [1234]


def test_none_stays_a_level_and_na_is_missing_and_the_learner_is_told(capsys):
    table = column("None", "NA", "mild")
    assert table["x"].fillna("gap").tolist() == ["None", "gap", "mild"]
    assert notes(table) == [("missing", "x")]
    assert "'NA' as missing" in capsys.readouterr().out
    assert column("None", "NA", text="x")["x"].tolist() == ["None", "NA"]


def test_spellings_become_one_level_and_the_learner_is_told(capsys):
    table = column("Yes", "yes", "YES ", "yes", "no", quiet=True)
    assert table["x"].tolist() == ["yes"] * 4 + ["no"]
    assert notes(table) == [("spelling", "x")]
    assert capsys.readouterr().out == ""
    assert column("AA", "Aa", "aa", text=["x"])["x"].nunique() == 3


def test_a_stray_among_numbers_is_refused_and_each_way_past_works():
    cells = ["10", "11", "12 kg", "13"]
    with pytest.raises(TableError, match=r"(?s)'x' has '12 kg' in row 4.*missing=\['12 kg'\].*text=\['x'\]"):
        column(*cells)
    np.testing.assert_array_equal(column(*cells, missing=["12 kg"])["x"], [10, 11, np.nan, 13])
    assert column(*cells, text=["x"])["x"].tolist() == cells


@pytest.mark.parametrize("stray", ["ask", "95", "$95"])
def test_a_stray_among_prices_is_named(stray):
    cells = [*(f"£{n}" for n in range(20)), stray]
    with pytest.raises(TableError, match="in row 22, but should hold numbers with '£'") as refusal:
        column(*cells)
    assert f"missing={[stray]!r}" in str(refusal.value)
    np.testing.assert_array_equal(column(*cells, missing=[stray])["x"], [*range(20), np.nan])


def test_school_classes_are_not_numbers_with_a_unit():
    assert column("7A", "7B", "8A", "9A")["x"].tolist() == ["7A", "7B", "8A", "9A"]


def test_many_strays_of_one_kind_are_still_refused():
    with pytest.raises(TableError, match="'0 kg' in row 102"):
        column(*range(100), *(f"{n} kg" for n in range(8)))


@pytest.mark.parametrize("cells", [["12 kg", "13 lb", "14"], ["007", "120"], ["1234567890123456789", "1"]])
def test_numbers_never_become_text_silently(cells):
    table = column(*cells)
    assert (table["x"].tolist(), notes(table)) == (cells, [("text", "x")])


def test_a_missing_number_is_matched_by_value():
    assert column("-999.0", "3.5", missing=-999)["x"].isna().tolist() == [True, False]


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        (["2024-02-01", "2024/3/13"], {}),
        (["01/02/2024", "13/03/2024"], {}),
        (["2/1/2024", "3/13/2024 12:00 AM"], {}),
        (["1.2.24", "13.3.24"], {}),
        (["1 Feb 2024", "March 13, 2024"], {}),
        (["2024-02-01T02:00+02:00", "13-Mar-24"], {}),
        (["Thursday, 1 February 2024", "Wed, March 13, 2024"], {}),
        (["2024/02/01 1:00:00 am GMT+1", "2024/03/12 7:00:00 PM GMT-5"], {}),
        (["01/02/2024", "2024-03-13"], {"dayfirst": True}),
        (["02/01/2024", "2024-03-13"], {"dayfirst": False}),
    ],
)
def test_dates_as_people_write_them(cells, options):
    assert column(*cells, **options)["x"].tolist() == [pd.Timestamp(2024, 2, 1), pd.Timestamp(2024, 3, 13)]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["01/02/2024", "03/04/2024"], "'01/02/2024' in row 2.*day or the month.*dayfirst=True"),
        (["13/02/2024", "02/13/2024"], "'02/13/2024' in row 3.*not a date when the day comes first"),
        (["2024-02-30"], "not a date"),
        (["2024-02-01", "2024-02-02", "soon"], "'soon' in row 4.*should hold dates"),
        (["1,5", "2.5"], "Use one decimal mark"),
        (["cm", "1", "2"], "If row 2 holds units"),
    ],
)
def test_doubtful_columns_are_refused(cells, message):
    with pytest.raises(TableError, match=message):
        column(*cells)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a,b, a\n1,2,3\n", "More than one column is called 'a'"),
        (b"a,b\n", "no rows"),
        (b"", "empty"),
        (b"1.5,red\n2.5,blue\n", "header_row=0"),
        (b"a,b\n1,2\nSmith, John,4\n", "Row 3 has '4' in column 3, which has no name"),
        (b"a,b,\nq,r,x\ns,t,y\n", "column 3, which has no name"),
        (b'a,b\n"x,1\ny,2\n', "Row 2 has a quotation mark"),
        (b"a\n1\n2\n", "only one column"),
        (b"Dear all\nthank you, and goodbye\nAnn\n", "not a table"),
        (b'[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "not a table"),
        (b"<!DOCTYPE html>\n<p>a, b</p>\n<p>c, d</p>", "not a table"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        (workbook(Data=[["a", "b"], [1, 2]])[:500], "damaged"),
        ("a,b\nŁódź ť,1\n".encode("cp1250"), "CSV UTF-8"),
        (workbook(Data=[]), "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_sound_table_is_refused_with_the_cause(content, message):
    with pytest.raises(TableError, match=message):
        read_table(content)


def test_the_header_can_be_years_or_be_chosen_or_be_absent():
    assert list(read("town,2019,2020\nx,1,2\n")) == ["town", "2019", "2020"]
    assert list(read("Made by,Ann\na,b\n1,2\n", header_row=2)) == ["a", "b"]
    assert read("1,x\n2,y\n", header_row=0)["column 1"].tolist() == [1, 2]


def test_a_header_matches_its_name_as_typed():
    assert list(read('anne\u0301e,"body\nmass"\n1,2\n')) == ["année", "body mass"]


def test_markup_and_formulas_stay_text():
    table = read("<b>x</b>,R&D <5\n=1+1,<i>\n")
    assert table.to_dict("records") == [{"<b>x</b>": "=1+1", "R&D <5": "<i>"}]


def test_wrong_arguments_are_explained(tmp_path):
    for source, options, message in [
        (tmp_path / "nowhere.csv", {}, "no file called.*nowhere.csv"),
        (tmp_path, {}, "no file called"),
        (PEOPLE, {}, "not a DataFrame"),
        (b"a,b\n1,2", {"text": "c"}, "names 'c', but the columns are 'a', 'b'"),
        (b"a,b\n1,2", {"decimal": "comma"}, "decimal must be"),
        (b"a,b\n1,2", {"like": "train.csv"}, "like needs a table"),
        (b"a,b\n1,2", {"header_row": 9}, "counts from 1"),
    ]:
        with pytest.raises(TableError, match=message):
            read_table(source, **options)


def test_the_limits(tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(files.MAX_MEGABYTES * 1_000_000 + 1)
    with pytest.raises(TableError, match="limit of 100 MB"):
        read_table(tmp_path / "huge.csv")
    with pytest.raises(TableError, match="the limit is 5,000,000"):
        read_table(b"a,b\n" + b"1,2\n" * 2_500_001)
    with pytest.raises(TableError, match="2,000 or fewer"):
        read(",".join(f"x{n}" for n in range(2001)) + "\n" + "1," * 2000 + "1")
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_MEGABYTES", 1)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 2_000_000)
    with pytest.raises(TableError, match="Unpacked"):
        read_table(packed)


def test_like_gives_a_second_file_the_first_ones_kinds_and_spellings():
    first = read("code,answer,zone,age,when\nA1,Yes,NA,3,2024-01-31\nB2,No,EU,4,2024-02-29\n", text="zone")
    second = read("code,answer,zone,age,when\n12,YES,NA,,\n", like=first)
    assert second.iloc[0, :3].tolist() == ["12", "Yes", "NA"]
    assert (second["age"].dtype.kind, second["when"].dtype.kind) == ("f", "M")
    with pytest.raises(TableError, match="'age' has 'old' in row 2"):
        read("code,age\nA1,old\n", like=first)


def test_kaggles_titanic_goes_from_files_to_predictions(reference):
    train = read_table(reference / "kaggle_titanic_train.csv")
    test = read_table(reference / "kaggle_titanic_test.csv", like=train)
    for table, name in [(train, "train"), (test, "test")]:
        expected = pd.read_csv(reference / f"kaggle_titanic_{name}.csv")
        assert_frame_equal(table, expected.assign(Name=expected["Name"].str.strip()))
    features = ["Pclass", "Sex", "Age", "Fare", "Embarked"]
    predicted = DecisionTreeClassifier(max_depth=1).fit(train[features], train["Survived"]).predict(test)
    np.testing.assert_array_equal(predicted, test["Sex"] == "female")


def test_anage_reads_as_it_is(reference):
    expected = pd.read_csv(reference / "anage_data.txt", sep="\t", dtype={"HAGRID": str})
    assert_frame_equal(read_table(reference / "anage_data.txt"), expected)


def test_a_sheet_past_the_limit_is_refused_before_it_is_loaded(monkeypatch):
    book = openpyxl.Workbook()
    small, large = book.active, book.create_sheet("R&D")
    for sheet in small, large:
        sheet.append(["x", "y"])
        sheet.append([1, 2])
    small["ZZ90000"].number_format = "0.00"  # Formatted, but empty.
    large["ZZ90000"] = "stray"
    book.save(saved := io.BytesIO())
    assert read_table(saved).shape == (1, 2)
    monkeypatch.setattr(workbooks.calamine.CalamineWorkbook, "get_sheet_by_name", None)
    with pytest.raises(TableError, match=f"at least {702 * 90_000:,} cells"):
        read_table(saved, sheet="R&D")


def test_a_title_as_wide_as_a_table_of_words_is_not_taken_for_its_header():
    body = "".join(
        f"pupil {chr(97 + n)},{['cat', 'dog'][n % 2]},{['bus', 'foot'][n < 4]}\n" for n in range(9)
    )
    table = read("name,pet,travel\n" + body)
    titled = "Pet survey,Class B,Spring\nname,pet,travel\n" + body
    with pytest.raises(TableError, match="header_row=1 or header_row=2"):
        read(titled)
    assert_frame_equal(read(titled, header_row=2), table)
    assert len(read("name,pet,travel\nAda,newt,bus\n" + body)) == 10


def test_one_refusal_covers_every_untidy_column():
    survey = b"sleep,height\n7,170\n7-8,165\n6,tall\n8,180\nidk,175\n"
    with pytest.raises(TableError, match=r"(?s)'sleep' has '7-8'.*'height' has 'tall'") as refusal:
        read_table(survey, missing="idk")
    assert "missing=['idk', '7-8', 'tall']" in str(refusal.value)
    assert read_table(survey, missing=["idk", "7-8", "tall"]).count().tolist() == [3, 4]


def test_a_name_without_its_ending(tmp_path):
    (tmp_path / "survey.csv").write_text("a,b\n1,2\n")
    with pytest.raises(TableError, match=r"Did you mean .*survey\.csv"):
        read_table(tmp_path / "survey")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_is_kept(encoding):
    content = ("name,n\n" + f"{'a' * 100},1\n" * 3_000 + "Zoë,2\n").encode(encoding)
    assert read_table(content)["name"].iloc[-1] == "Zoë"


def test_an_accent_is_the_same_however_it_is_stored():
    for content in "name,n\nZoe\u0308,1\n".encode(), workbook(Data=[["name", "n"], ["Zoe\u0308", 1]]):
        assert read_table(content)["name"].tolist() == ["Zoë"]


def test_a_phones_apostrophe_and_a_full_stop_make_no_new_level():
    table = column("Don't know", "Don’t know", "don't know.", "3.", "3", "no")
    assert table["x"].tolist() == ["Don't know"] * 3 + ["3.", "3", "no"]


def test_several_rows_of_summaries_are_left_out_but_an_average_example_is_kept():
    assert read("who,cm\nA,1\nB,3\n\nTotal,4\nMean,2\n")["who"].tolist() == ["A", "B"]
    assert len(read("rating,shop,price\nGood,A,1\nAverage,B,3\n")) == 2
    earlier = read("rating,price\nAverage,1\nGood,2\nAverage,3\n")
    assert len(earlier) == 3
    assert len(read("rating,price\nGood,1\nAverage,3\n", like=earlier)) == 2


def test_a_two_digit_year_does_not_depend_on_today():
    table = column("13-Mar-69", "13-Mar-39", "13/03/69")
    assert (table["x"].dt.year.tolist(), notes(table)) == ([1969, 2039, 1969], [("dates", "x")])
    with pytest.raises(TableError, match="'13/03/55' in row 2, which could be in 1955 or 2055"):
        column("13/03/55", "14/03/80")


def test_times_never_become_text_silently():
    laps = [["lap", "n"], [datetime.timedelta(hours=25), 1], [datetime.time(9, 15), 2]]
    for table in column("9:15", "1:02:03"), read_table(workbook(Data=laps)):
        assert "holds times" in table.attrs["notes"][0]["message"]


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_workbooks_that_libreoffice_saved(ending):
    """PEOPLE under a merged title and over a total. The pets are formulas, and the gap is a #DIV/0!."""
    table = read_table(SAVED / f"people.{ending}")
    assert_frame_equal(table, PEOPLE)
    assert notes(table)[:3] == [("sheet", None), ("rows", None), ("rows", None)]
    assert list(read_table(SAVED / f"people.{ending}", sheet="Teams")) == ["team", "score"]


def test_an_error_in_a_workbook_is_missing_and_the_learner_is_told():
    table = read_table(SAVED / "people.xlsx")
    assert "read '#DIV/0!' as missing" in table.attrs["notes"][-1]["message"]


def test_merged_cells_are_filled_in_xls_and_refused_in_ods():
    assert read_table(SAVED / "merged.xls")["team"].tolist() == ["red", "red", "blue"]
    with pytest.raises(TableError, match="merged down several rows.*Save it as .xlsx"):
        read_table(SAVED / "merged.ods")
