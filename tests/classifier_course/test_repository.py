import subprocess

import pytest

from classifier_course.repository import Repository, find_repository


@pytest.fixture(autouse=True)
def no_ci(monkeypatch):
    for name in ("GITHUB_REPOSITORY", "GITHUB_BASE_REF", "CI_PROJECT_URL"):
        monkeypatch.delenv(name, raising=False)


def checkout(folder, remote=None):
    subprocess.run(["git", "init", "-q", "-b", "trunk", folder], check=True)
    if remote:
        subprocess.run(
            ["git", "-C", folder, "remote", "add", "origin", remote], check=True
        )
    return folder


@pytest.mark.parametrize(
    "remote",
    [
        "https://github.com/owner/my.book",
        "https://github.com/owner/my.book.git/",
        "git@github.com:owner/my.book.git",
        "ssh://git@github.com:22/owner/my.book.git",
        "https://someone:secret@github.com/owner/my.book.git",
    ],
)
def test_a_remote_gives_its_public_address_and_no_secret(tmp_path, remote):
    expected = Repository("https://github.com/owner/my.book", "trunk")
    assert find_repository(checkout(tmp_path, remote)) == expected


@pytest.mark.parametrize(
    "remote",
    [None, "/srv/github.com/a/b", "git@work:a/b.git", "https://example.org/a/b"],
)
def test_no_address_is_invented(tmp_path, remote):
    assert find_repository(checkout(tmp_path, remote)) is None


def test_an_enclosing_checkout_is_not_ours(tmp_path):
    checkout(tmp_path, "https://github.com/owner/other")
    (tmp_path / "book").mkdir()
    assert find_repository(tmp_path / "book") is None


def test_ci_outranks_the_remote(tmp_path, monkeypatch):
    checkout(tmp_path, "https://github.com/owner/book")
    monkeypatch.setenv("CI_PROJECT_URL", "https://gitlab.com/group/book")
    monkeypatch.setenv("CI_COMMIT_REF_NAME", "v2")
    assert find_repository(tmp_path) == Repository(
        "https://gitlab.com/group/book", "v2"
    )
    monkeypatch.setenv("GITHUB_REPOSITORY", "fork/book")
    monkeypatch.setenv("GITHUB_REF_NAME", "7/merge")
    monkeypatch.setenv("GITHUB_BASE_REF", "main")
    assert find_repository(tmp_path) == Repository(
        "https://github.com/fork/book", "main"
    )
