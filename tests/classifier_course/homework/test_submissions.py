import io
import zipfile

import pytest

from classifier_course.homework import submissions
from classifier_course.homework.folder import file_name
from classifier_course.homework.submissions import (
    UngradableError,
    open_submissions,
    read_cells,
)
from tests.support.students import as_bytes, cell, hand_in

NOTEBOOK = as_bytes({"cells": [cell("x = 1")]})


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def statuses(path):
    def status(files):
        try:
            return read_cells(files)[0].source
        except UngradableError as error:
            return error.status

    with open_submissions(path) as students:
        return {student: status(files) for student, files in students.items()}


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (
            ["leeann_1234_98765_hw1-2.ipynb", "leeann_LATE_1240_98770_my_hw.ipynb"],
            ["leeann_1234", "leeann_1240"],
        ),
        (
            [
                "Zoë Ng_51_assignsubmission_file_/hw1.ipynb",
                "Zoë Ng_51_assignsubmission_onlinetext_/onlinetext.html",
                "Al Bo_52_assignsubmission_file/hw1.ipynb",
                "Al Bo_53_assignsubmission_file_hw1.ipynb",
            ],
            ["Al Bo_52", "Al Bo_53", "Zoë Ng_51"],
        ),
        (
            [
                "a.b/hw1/hw1.ipynb",
                "a.b/hw1/.ipynb_checkpoints/hw1-checkpoint.ipynb",
                "c.d.IPYNB",
                "c.d.ipynb - Colab.pdf",
                "e/answers.json",
                "__MACOSX/._c.d.IPYNB",
                ".DS_Store",
            ],
            ["a.b", "c.d", "e"],
        ),
    ],
    ids=["canvas", "moodle", "plain"],
)
@pytest.mark.parametrize("form", ["folder", "zip", "zipped folder"])
def test_students_are_found(tmp_path, names, students, form):
    path = tmp_path / "class"
    if form == "folder":
        for name in names:
            hand_in(path, name, NOTEBOOK)
    else:
        prefix = "class/" * (form == "zipped folder")
        path.write_bytes(zipped({prefix + name: NOTEBOOK for name in names}))
    assert statuses(path) == dict.fromkeys(students, "x = 1")


def test_a_students_own_zip_is_opened(tmp_path):
    hand_in(tmp_path, "a.zip", zipped({"work/hw1.ipynb": NOTEBOOK}))
    hand_in(tmp_path, "b.zip", b"half a download")
    (tmp_path / "c").mkdir()
    assert statuses(tmp_path) == {"a": "x = 1", "b": "corrupt file", "c": "no notebook"}


def test_no_entry_lands_anywhere(tmp_path):
    names = ["../a.ipynb", "/b.ipynb", "..\\..\\c.ipynb"]
    path = hand_in(tmp_path, "in/class.zip", zipped(dict.fromkeys(names, NOTEBOOK)))
    assert list(statuses(path)) == ["a", "b", "c"]
    assert [p for p in tmp_path.rglob("*") if p.is_file()] == [path]


def test_a_students_name_makes_a_safe_file_name_of_its_own():
    students = ["ann", "Ann", "../ann", "a/nn", "a_nn", "nul", "", "王", "x" * 300]
    names = [file_name(student) for student in students[:6] + students[7:]]
    assert len({name.lower() for name in names}) == len(names)
    assert not [
        n for n in names if "/" in n or n[0] == "." or len(n) > 60 or n == "nul"
    ]


def test_oversized_input_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_IN_ZIP", 5_000_000)
    monkeypatch.setattr(submissions, "MOST_IN_NOTEBOOK", 1_000_000)
    big = zipped({"a.ipynb": bytes(6_000_000)})
    with pytest.raises(ValueError, match="6 MB, and the limit is 5 MB"):
        statuses(hand_in(tmp_path, "a.zip", big))
    hand_in(tmp_path, "b.ipynb", bytes(2_000_000))
    assert statuses(tmp_path) == {"a": "too large", "b": "too large"}


def test_the_wrong_kind_of_input_is_named(tmp_path):
    with pytest.raises(ValueError, match="no submissions"):
        statuses(tmp_path)
    with pytest.raises(ValueError, match="give the folder"):
        statuses(hand_in(tmp_path, "a.ipynb", NOTEBOOK))
