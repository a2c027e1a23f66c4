import pytest

from helpers import load_dataset


@pytest.mark.parametrize(
    ("name", "rows"),
    {
        "german_credit": 1000,
        "hypothyroid": 3163,
        "page_blocks": 5472,
        "penguins": 344,
        "spambase": 4601,
        "vowels": 990,
    }.items(),
)
def test_data_loads_from_any_working_directory(name, rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(load_dataset(name)) == rows


@pytest.mark.parametrize("name", ["penguin", "../data/penguins", None])
def test_an_unknown_data_set_lists_the_choices(name):
    with pytest.raises(ValueError, match="Choose from: german_credit, hypothyroid"):
        load_dataset(name)
