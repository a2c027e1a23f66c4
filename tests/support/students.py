"""Make submissions of hw1, as students hand them in, and grade them."""

import csv
import json
import re

import nbformat

from classifier_course.cli import main
from classifier_course.homework.assignment import load_assignment, role

HW1 = load_assignment("hw1")


def cell(source, kind="code"):
    return {"cell_type": kind, "metadata": {}, "source": source}


def blank():
    return json.loads(nbformat.writes(HW1.released))


def solved():
    """The released notebook, with every answer typed in."""
    notebook = blank()
    for ours, theirs in zip(HW1.source.cells, notebook["cells"], strict=True):
        text = "".join(theirs["source"])
        if role(ours).get("solution") and ours.cell_type == "code":
            text = re.sub(r".*### (BEGIN|END) SOLUTION\n?", "", ours.source)
        theirs["source"] = text.replace("YOUR ANSWER HERE", f"Words for {ours.id}.")
    return notebook


def find(notebook, cell_id):
    return next(c for c in notebook["cells"] if c.get("id") == cell_id)


def insert(notebook, before, *cells):
    place = notebook["cells"].index(find(notebook, before))
    notebook["cells"][place:place] = cells


def starting_with(code, question="q2-answer"):
    """A solved notebook, with this code at the top of one answer's body."""
    notebook = solved()
    head, body = find(notebook, question)["source"].split("\n", 1)
    indented = "".join(f"    {line}\n" for line in code.splitlines())
    find(notebook, question)["source"] = f"{head}\n{indented}{body}"
    return notebook


def hand_in(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else as_bytes(content))
    return path


def as_bytes(notebook):
    return json.dumps(notebook).encode()


def grade(submissions, out, *options, name="hw1"):
    command = ["homework", "grade", name, submissions, "--out", out, *options]
    assert main(list(map(str, command))) == 0
    return grades(out)


def grades(out):
    return {row["student"]: row for row in rows(out / "grades.csv")}


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))
