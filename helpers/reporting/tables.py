"""A report's tables, as text in cells."""

from collections.abc import Iterator, Mapping

import pandas as pd

from helpers.digits import shares_text
from helpers.reporting.many_classes import Multiclass
from helpers.reporting.measures import Judged

Titled = tuple[str, pd.DataFrame]

NAMES = {
    "roc_auc": "ROC AUC",
    "average_precision": "average precision",
    "f1": "F1",
    "fpr": "false positive rate",
    "macro_precision": "macro precision",
    "macro_recall": "macro recall",
    "macro_f1": "macro F1",
}
# The others are in to_dict().
FOR_SUBGROUPS = ("roc_auc", "precision", "recall", "fpr", "accuracy", "macro_f1")


def of_all_rows(judged: Judged) -> Iterator[Titled]:
    several = len(judged.models) > 1
    for name, model in judged.models.items():
        if (matrix := model.matrix()) is not None:
            yield name if several else "", matrix
    yield _side_by_side("", {name: m.metrics for name, m in judged.models.items()})
    classes = {
        name: model.by_class
        for name, model in judged.models.items()
        if isinstance(model, Multiclass)
    }
    if classes:
        yield _side_by_side("Each class", classes)
    for (a, b), table in judged.differences.items():
        if len(table):
            yield f"{a} minus {b}", _intervals(table)


def of_subgroups(parts: Mapping[str, Judged]) -> Iterator[Titled]:
    sizes = pd.DataFrame([part.first.sizes for part in parts.values()], list(parts))
    yield "Subgroups", sizes.map("{:,}".format)
    tables = by_subgroup(parts)
    for metric in shown_for_subgroups(tables):
        rows = {
            name: table.loc[table.index.isin([metric], level=1)].droplevel(1)
            for name, table in tables.items()
            if metric in table.dropna(subset="estimate").index.unique(1)
        }
        title, table = _side_by_side(
            f"By subgroup: {NAMES.get(metric, metric)}", rows, names={}
        )
        yield title, table


def by_subgroup(parts: Mapping[str, Judged]) -> dict[str, pd.DataFrame]:
    """Return each model's metrics, indexed by subgroup and metric."""
    return {
        name: pd.concat({title: p.models[name].metrics for title, p in parts.items()})
        for name in next(iter(parts.values())).models
    }


def shown_for_subgroups(tables: Mapping[str, pd.DataFrame]) -> list[str]:
    defined = pd.concat(tables.values()).dropna(subset="estimate").index.unique(1)
    return [metric for metric in FOR_SUBGROUPS if metric in defined]


def _side_by_side(
    title: str, tables: Mapping[str, pd.DataFrame], names: Mapping[str, str] = NAMES
) -> Titled:
    texts = {name: _intervals(table, names) for name, table in tables.items()}
    if list(texts) == [""]:
        return title, texts[""]
    cells = {
        name: text.iloc[:, 0] + text.iloc[:, 1].map(lambda span: span and f" ({span})")
        for name, text in texts.items()
    }
    title = f"{title or 'Each model'}, with 95% intervals"
    return title, pd.concat(cells, axis=1, sort=False).fillna("")


def _intervals(table: pd.DataFrame, names: Mapping[str, str] = NAMES) -> pd.DataFrame:
    rows = [shares_text(*row) for row in table.to_numpy()]
    cells = [
        [middle, "" if low == "undefined" else f"{low} to {high}"]
        for middle, low, high in rows
    ]
    text = pd.DataFrame(cells, table.index, [table.columns[0], "95% interval"])
    text = text.rename(names, level=table.index.nlevels - 1)
    return text.rename_axis([None] * table.index.nlevels)
