"""Each awkward file gives its right result at once, or with the option offered."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

AWKWARD = Path(__file__).parent / "files" / "awkward"
USUAL = 0.886, (6, 1, 2, 3)
LABELS = "--labels-from awkward/all_labels.csv"


def summary(result):
    auc, matrix = result["roc_auc"]["estimate"], result["confusion_matrix"]
    return auc and round(auc, 3), matrix and tuple(matrix.values())


def first_offer(message):
    return re.search(r"^  (--.*?)(    |$)", message, re.MULTILINE)[1]


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        (
            "repeated_header.csv",
            "--label outcome --score decile --threshold 5",
            (0.9, (6, 1, 1, 4)),
        ),
        ("test_subset.csv", f"{LABELS} --on customer_id", (0.933, (4, 1, 1, 2))),
        ("one_against_rest.csv", "--score prob_cat --pos-label cat", USUAL),
        ("lines.jsonl", "", USUAL),
        ("columns_0_1.csv", "--label class --score 1", USUAL),
        ("r_write_table.txt", "", USUAL),
        ("bracketed.csv", "", USUAL),
        ("gzip.csv.gz", "", USUAL),
        ("header_is_a_class.csv", "--pos-label fraud", (0.75, (1, 1, 1, 1))),
        ("wrapped_text.csv", "", (0.889, (2, 1, 1, 2))),
    ],
)
def test_at_once(run, name, options, expected):
    assert summary(run(f"awkward/{name}", options)) == expected


@pytest.mark.parametrize(
    ("name", "options", "words", "expected"),
    [
        ("weights.csv", "", "stands for", (0.886, (120, 20, 2, 3))),
        ("own_threshold.csv", "", "own answer", (0.886, (5, 2, 0, 5))),
        ("feature_named_score.csv", "", "triage_score", USUAL),
        ("confidence_other_words.csv", "", "confidence", USUAL),
        ("confidence_tuned_threshold.csv", "", "confidence", (0.886, (5, 2, 0, 5))),
        ("pycaret.csv", "", "confidence", USUAL),
        ("label_id.csv", "", "true labels", USUAL),
        ("truth_cut_from_list.csv", "", "flag_i", USUAL),
        (
            "llm_abstains.csv",
            "--pos-label yes",
            "line 6.*'unsure'",
            (None, (5, 1, 2, 3)),
        ),
        (
            "llm_stray_answer.csv",
            "--pos-label yes --score answer",
            "line 6.*'unsure'",
            (None, (5, 1, 2, 3)),
        ),
        ("weka_stars.csv", "--pos-label 2:yes", "neg_prob", USUAL),
        ("one_against_rest.csv", "--pos-label cat", "prob_fox", USUAL),
        ("one_column.csv", f"{LABELS} --label churn", "pair up", (None, USUAL[1])),
        (
            "orange.csv",
            '--label outcome --score "Model (yes)" --pos-label yes',
            "line 2",
            (0.875, (5, 1, 2, 2)),
        ),
        ("missing_label.csv", "", "line 6", (0.867, (5, 1, 2, 3))),
        ("total_row.xlsx", "", "line 12", (0.875, (5, 1, 2, 2))),
        ("stray_quote.tsv", "", "line 4", (0.583, (2, 1, 2, 2))),
        ("bad_first_row.csv", "--pos-label yes", "line 2", (0.75, (1, 1, 1, 1))),
        ("no_score.csv", "", "Which column holds the scores", (0.889, None)),
        ("no_truth_label.csv", "", "own answer", (1, (8, 0, 0, 4))),
        ("no_truth_flag.csv", "", "may have no true labels", (1, (8, 0, 0, 4))),
    ],
)
def test_after_one_message(run, name, options, words, expected):
    message = run(f"awkward/{name}", options)
    assert re.search(words, message), message
    assert (
        summary(run(f"awkward/{name}", f"{options} {first_offer(message)}")) == expected
    )


def test_two_models_in_one_column_are_judged_apart_and_never_pooled(run):
    name = "awkward/two_models_long.csv"
    result = run(name, first_offer(run(name)))
    assert summary(result["by"]["a"]) == (0.889, (2, 1, 1, 2))
    assert summary(result["by"]["b"]) == (0.278, (1, 2, 2, 1))
    assert "roc_auc" not in result
    assert summary(run(name, "--where model=b")) == summary(result["by"]["b"])
    assert "--group id" in run(name, "--ignore model")


def test_repeated_patients_get_a_wider_interval(run):
    name = "awkward/repeated_ids.csv"
    grouped, plain = run(name, first_offer(run(name))), run(name, "--ignore patient_id")
    assert "The 4 groups" in grouped["assumptions"][0]
    assert grouped["roc_auc"]["low"] < plain["roc_auc"]["low"] - 0.15


def test_two_scores_are_compared(run):
    result = run("awkward/two_scores.csv", "--score prob_a --score prob_b")
    assert summary(result["models"]["prob_a"]) == USUAL
    assert result["models"]["prob_b"]["score_column"] == "prob_b"
    assert result["differences"][0]["difference"] == pytest.approx(
        0.886 - 0.5, abs=1e-3
    )


def test_the_rest(run):
    assert "leak" in str(run("awkward/perfect.csv", "--label churn")["findings"])
    assert re.search("'is_fraud'.*one class", run("awkward/one_class.csv"))
    name = "awkward/percent_threshold.csv"
    assert summary(run(name, first_offer(run(name, "--threshold 30%")))) == (
        0.886,
        (5, 2, 0, 5),
    )


def test_parquet_says_what_it_needs(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "pip install pyarrow" in run("awkward/table.parquet")


@pytest.mark.slow
def test_parquet_and_text_with_pyarrow_installed(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--target", tmp_path, "pyarrow"], check=True)
    command = [Path(sys.executable).with_name("classifier-course"), "report", "--json"]
    for arguments in [
        ["table.parquet"],
        ["pycaret.csv", "--confidence-in", "prediction_label"],
    ]:
        done = subprocess.run(
            [*command, *arguments], cwd=AWKWARD, capture_output=True, check=True,
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
        )  # fmt: skip
        assert summary(json.loads(done.stdout)) == USUAL
