"""The course's data sets."""

import pandas as pd

from helpers.locations import DATA


def load_dataset(name: str) -> pd.DataFrame:
    """Read one of the data sets that come with the course. Nothing is downloaded.

    Parameters
    ----------
    name : str
        "german_credit", "hypothyroid", "page_blocks", "penguins", "spambase" or
        "vowels".

    Returns
    -------
    DataFrame
        One row per case, with the features and the target as columns.

    Examples
    --------
    >>> load_dataset("penguins").shape
    (344, 8)
    """
    names = sorted(path.stem for path in DATA.glob("*.csv"))
    if name not in names:
        raise ValueError(
            f"There is no data set called {name!r}. Choose from: {', '.join(names)}."
        )
    return pd.read_csv(DATA / f"{name}.csv")
