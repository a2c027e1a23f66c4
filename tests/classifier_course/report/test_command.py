import gzip
import subprocess
import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from classifier_course.report.formats import MOST_BYTES
from helpers import report
from tests.support.book import ROOT
from tests.support.browser import new_page

FILES = Path(__file__).parent / "files"
CLEAN = pd.read_csv(FILES / "clean.csv")
TEXT = (FILES / "clean.csv").read_text()


def assert_right(result):
    assert isinstance(result, dict), result
    assert result["n"] == 10
    assert result["roc_auc"]["estimate"] == pytest.approx(0.88)
    assert result["average_precision"]["estimate"] == pytest.approx(0.902857, abs=1e-6)
    assert result["brier_score"] == pytest.approx(0.143)
    assert result["confusion_matrix"] == {"tn": 4, "fp": 1, "fn": 1, "tp": 4}


@pytest.mark.parametrize(
    ("name", "options", "pos_label"),
    [
        ("clean.csv", "", 1),
        ("clean.csv", "--threshold 50%", 1),
        ("pandas_index.csv", "", 1),
        ("excel_europe.csv", "--pos-label oui", "oui"),
        ("percent.csv", "--pos-label yes", "yes"),
        ("fraud_legit.tsv", "--pos-label fraud", "fraud"),
        ("tidymodels.csv", "--label churn --score .pred_yes --pos-label yes", "yes"),
        ("submission.csv", "--labels-from submission_labels.csv --on id", 1),
    ],
)
def test_real_shapes_give_the_clean_result(run, name, options, pos_label):
    result = run(name, options)
    assert_right(result)
    assert result["pos_label"] == pos_label


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("fraud_legit.tsv", "", ["'fraud', 'legit'", "--pos-label"]),
        ("fraud_legit.tsv", "--pos-label spam", ["'fraud', 'legit'"]),
        ("tidymodels.csv", "", ["--score .pred_yes", "--score .pred_no"]),
        ("submission.csv", "", ["no true labels", "--labels-from"]),
        ("submission.csv", "--on id", ["go together"]),
        (
            "weka.csv",
            "--label actual --score prediction --pos-label 2:yes",
            ["confidence in the predicted"],
        ),
        ("missing_score.csv", "", ["line 10", "missing"]),
        ("clean.csv", "--score nope", ["'label', 'score'"]),
        ("clean.csv", "--label score --score score", ["no scores besides"]),
        ("clean.csv", "--threshold nan", ["must be numbers"]),
        ("clean.csv", "--out clean.csv", [".html"]),
        ("clean.csv", "--out no/such/folder.html", ["No such file"]),
        ("absent.csv", "", ["absent.csv", "No such file"]),
        (".", "", ["directory"]),
    ],
)
def test_refusals_say_what_to_do(run, name, options, words):
    message = run(name, options)
    assert all(word in message for word in words), message
    assert len(message) < 400


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace(",", "|"),
        TEXT.replace(",", " "),
        TEXT.replace(",", ", "),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", ",\n"),
        TEXT.replace("\n1,", "\nTRUE,").replace("\n0,", "\nFalse,"),
        TEXT.replace("\n1,", "\n1.0,").replace("\n0,", "\n-1,"),
        "Results, final\n\n" + TEXT.upper(),
        "sep=;\n" + TEXT.replace(",", ";"),
        CLEAN.to_csv(decimal=","),
        CLEAN.assign(**{"": range(10)}).to_csv(index=False),
        CLEAN.assign(age=range(30, 80, 5), smoker=[0, 1] * 5).to_csv(),
        CLEAN.assign(note="a; b | c d").to_csv(index=False),
    ],
)
def test_other_ways_of_saving(run, saved, text):
    assert_right(run(saved(text)))


def test_utf_16_and_workbooks(run, saved, tmp_path):
    assert_right(run(saved(TEXT.replace(",", "\t"), encoding="utf-16")))
    book = tmp_path / "book.xlsx"
    with pd.ExcelWriter(book) as writer:
        CLEAN.to_excel(writer, sheet_name="test", startrow=2, startcol=1)
        writer.sheets["test"]["A1"] = "A title"
        writer.sheets["test"]["XFD1"] = " "
    assert_right(run(book))
    with pd.ExcelWriter(book, mode="a") as writer:
        CLEAN.head(5).to_excel(writer, sheet_name="train")
    assert "['test', 'train'] with --sheet" in run(book)
    assert_right(run(book, "--sheet test"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "needs a header"),
        (TEXT.split("\n", 1)[1], "header"),
        (
            TEXT + "Total,5\n",
            "line 12, column 'label': 'Total' may not be a real class",
        ),
        (TEXT + "2,0.5\n" * 3, "chapter 14"),
        (TEXT.replace("\n1,", "\n0,"), "one class"),
        (
            TEXT.replace("0.35", "high"),
            "line 5, column 'score': 'high' is not a number",
        ),
        (TEXT.replace("0.35", "1e999"), "line 5"),
        (TEXT.replace("0.35", "35%"), "no % sign"),
        (TEXT.replace("0.35", '"0,35"'), "one decimal mark"),
        (TEXT.replace("1,0.35", "1,0,35"), "line 5"),
        (TEXT.replace("1,0.35", ",0.35"), "line 5, column 'label'"),
        ('label,score\n0,950\n1,"1,200"\n0,700\n', "thousands"),
        ("truth,p\nyes,NA\nno,0.2\nyes,0.9\nno,0.4\n", "line 2"),
        (TEXT.replace("label", "y_pred"), "no true labels"),
        (CLEAN.assign(score_b=0.5).to_csv(), "--score score_b"),
        (CLEAN.assign(actual=[0, 1] * 5).to_csv(), "--label actual"),
        (
            CLEAN.assign(score=[0, 1] * 5, age=range(30, 80, 5)).to_csv(),
            "--score age",
        ),
        (
            CLEAN.assign(bought=CLEAN["label"], label=CLEAN["score"] >= 0.5).to_csv(),
            "follows exactly",
        ),
        ("gold,label,score\n0,0,0.9\n0,1,0.7\n1,1,0.8\n1,0,0.6\n", "--label"),
        ("label,age,says\n0,31,0\n1,52,1\n0,47,1\n", "--score says"),
        ("label,score\n0,tensor(0.1)\n1,tensor(0.8)\n0,tensor(0.3)\n", "line 2"),
        (CLEAN[["label", "score", "score"]].to_csv(), '--score "score (column 4)"'),
        (CLEAN.assign(age=range(30, 80, 5), score=None).to_csv(), "--score age"),
        (CLEAN.assign(split=["train", "test"] * 5).to_csv(), "--where split=test"),
        (CLEAN.assign(part=["train", "test"] * 5).to_csv(), "--by part"),
        (CLEAN.assign(patientId=[1, 2, 3, 4, 5] * 2).to_csv(), "--group patientId"),
        (CLEAN.assign(alert=CLEAN["score"] >= 0.4).to_csv(), "--threshold 0.4"),
        (CLEAN.assign(y_pred=[0, 1] * 5).to_csv(), "--score y_pred"),
        ('text,label,score\n"a,0,0.1\nb,1,0.9\n5",1,0.2\nc,0,0.3\n', "line 2: a quot"),
        (
            'truth,pred,note\nyes,no,"a\nno,no,b\nyes,yes,c\nno,yes,d\n',
            "line 2: a quot",
        ),
        ('{"label": 1, "score": 0.9}\n{"label": 0}\n', "line 2, column 'score'"),
        ('{"label": 1, "score": 0.9},\n', "line 1, is not a whole JSON object"),
        ("a," * 2500 + "b\n" + "1," * 2500 + "2\n", "limit is 2,000"),
    ],
    ids=lambda value: value[:30],
)
def test_an_unclear_file_is_never_guessed_at(run, saved, text, words):
    assert words in run(saved(text), "--pos-label yes" if "truth" in text else "")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda lines: lines[:-1], "'9007199254740993' has no label"),
        (lambda lines: [*lines, lines[1]], "line 12"),
    ],
)
def test_ids_must_match_one_to_one(run, saved, change, words):
    lines = change((FILES / "submission_labels.csv").read_text().splitlines())
    assert words in run(
        "submission.csv", f"--labels-from {saved(chr(10).join(lines))} --on id"
    )


def test_hard_predictions_give_a_matrix_and_no_auc(run, saved):
    words = (FILES / "hard_only.csv").read_text().replace("0", "no").replace("1", "yes")
    for result in (run("hard_only.csv"), run(saved(words), "--pos-label yes")):
        assert result["confusion_matrix"] == {"tn": 4, "fp": 1, "fn": 1, "tp": 4}
        assert result["roc_auc"] == {"estimate": None, "low": None, "high": None}
        assert "hard predictions" in result["findings"][0]


def test_hard_predictions_of_class_0_read_as_they_do_in_python(run, saved):
    table = pd.DataFrame({"label": [0, 0, 0, 1], "prediction": [0, 0, 1, 1]})
    result = run(saved(table.to_csv(index=False)), "--pos-label 0")
    assert result["confusion_matrix"] == {"tn": 1, "fp": 0, "fn": 1, "tp": 2}
    in_python = report(table["label"], table["prediction"], pos_label=0).to_dict()
    assert in_python.items() <= result.items()


def test_a_traceback_is_shown_only_when_asked_for(run):
    assert "Traceback" not in run("absent.csv")
    assert "Traceback" in run("absent.csv", "--traceback")


def test_other_scales_have_no_default_threshold(run, saved):
    path = saved(CLEAN.assign(score=CLEAN["score"] * 10 - 5).to_csv())
    assert run(path)["confusion_matrix"] is None
    assert run(path, "--threshold 0")["confusion_matrix"]["tp"] == 4


def test_oversized_and_damaged_files(run, tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(tmp_path / "big.csv", "sheet.xml")
    with zipfile.ZipFile(tmp_path / "bad.xlsx", "w") as archive:
        archive.writestr("note.txt", "hello")
    assert "limit is 100 MB" in run(tmp_path / "big.csv")
    assert "limit is 100 MB" in run(tmp_path / "big.xlsx")
    (tmp_path / "big.gz").write_bytes(gzip.compress(bytes(MOST_BYTES + 1), 1))
    assert "limit is 100 MB" in run(tmp_path / "big.gz")
    (tmp_path / "cut.gz").write_bytes(gzip.compress(TEXT.encode())[:-12])
    assert "cut.gz is damaged" in run(tmp_path / "cut.gz")
    assert "bad.xlsx is damaged" in run(tmp_path / "bad.xlsx")
    assert "explorer.png" in run(ROOT / "docs" / "explorer.png")


def test_the_page_works_offline_and_keeps_text_as_text(browser, tmp_path):
    name = "</script><i>$1 & $2"
    table = pd.DataFrame(
        {
            "<u>truth": CLEAN["label"].map({0: "other", 1: name}),
            "score": CLEAN["score"],
            "patient": [f"private-{n}" for n in range(10)],
        }
    )
    table.to_csv(tmp_path / "in.csv", index=False)
    command = Path(sys.executable).with_name("classifier-course")
    done = subprocess.run(
        [command, "report", "in.csv", "--pos-label", name, "--out", "out.html"],
        cwd=tmp_path, capture_output=True, text=True, check=True,
    )  # fmt: skip
    assert "Labels: '<u>truth' in in.csv. Scores: 'score'" in done.stdout
    html = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "private" not in html
    assert "patient" not in html
    with new_page(browser, viewport={"width": 375, "height": 667}) as (page, problems):
        page.goto((tmp_path / "out.html").as_uri())
        expect(page.get_by_role("slider")).to_be_enabled()
        page.get_by_role("slider").press("Home")
        expect(page.locator(".xp p")).to_contain_text(f"Flags 5 of 5 {name} and")
        expect(page.locator("main")).to_contain_text("<u>truth")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert problems == []
