"""Fetching Python for the page, with a stand-in for pip."""

import hashlib
import subprocess
from pathlib import Path

import pytest

from classifier_course.site.exercises.runtime import Download, NotFetchedError, fetch

PINNED = Download("pip", [], "file.whl", hashlib.sha256(b"right").hexdigest())


def serve(monkeypatch, content):
    def run(command, cwd, **_):
        if content:
            Path(cwd, PINNED.file).write_bytes(content)

    monkeypatch.setattr(subprocess, "run", run)


def test_a_file_with_another_hash_is_refused_and_not_kept(monkeypatch, tmp_path):
    serve(monkeypatch, b"wrong")
    with pytest.raises(ValueError, match="pinned hash"):
        fetch(PINNED, tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_sound_copy_needs_no_network_and_a_damaged_one_does(monkeypatch, tmp_path):
    serve(monkeypatch, b"right")
    assert fetch(PINNED, tmp_path) == b"right"
    serve(monkeypatch, None)
    assert fetch(PINNED, tmp_path) == b"right"
    (tmp_path / PINNED.file).write_bytes(b"rig")
    with pytest.raises(NotFetchedError, match=r"pip could not fetch file\.whl"):
        fetch(PINNED, tmp_path)
