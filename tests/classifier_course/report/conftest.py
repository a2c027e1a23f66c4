import json
import shlex
from pathlib import Path

import pytest

from classifier_course.cli import main


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the command among the test files. Return its JSON, or else its error."""
    monkeypatch.chdir(Path(__file__).parent / "files")

    def call(path, options=""):
        status = main(["report", str(path), *shlex.split(options), "--json"])
        out, error = capsys.readouterr()
        assert bool(status) == bool(error) != bool(out)
        return error or json.loads(out)

    return call


@pytest.fixture
def saved(tmp_path):
    def save(text, name="saved.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save
