"""What a report has measured."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class Measures(ABC):
    """One model, on one set of rows."""

    metrics: pd.DataFrame  # estimate, low and high

    @property
    @abstractmethod
    def sizes(self) -> dict[str, int]:
        """Count the rows, for a table of subgroups."""

    @property
    @abstractmethod
    def findings(self) -> list[str]:
        """Say what a careful reader would want to check, and where it is explained."""

    @abstractmethod
    def about_rows(self, pooled: bool) -> list[str]:
        """State what holds for every model. Unless `pooled`, give no measurement."""

    @abstractmethod
    def about_model(self, pooled: bool) -> list[str]: ...

    @abstractmethod
    def matrix(self) -> pd.DataFrame | None:
        """Return the confusion matrix as text, if there is one."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Judged:
    """Every model, on one set of rows."""

    models: dict[str, Measures]
    differences: dict[tuple[str, str], pd.DataFrame]  # difference, low and high

    @property
    def first(self) -> Measures:
        return next(iter(self.models.values()))

    def to_dict(self) -> dict[str, Any]:
        if len(self.models) == 1:
            return self.first.to_dict()
        return {
            "models": {name: model.to_dict() for name, model in self.models.items()},
            "differences": [
                {"a": a, "b": b, "metric": metric, **row}
                for (a, b), table in self.differences.items()
                for metric, row in plain(table).items()
            ],
        }


def plain(table: pd.DataFrame) -> dict[Any, Any]:
    """Return a table's rows as dicts, with None for whatever is undefined."""
    return table.astype(object).where(table.notna(), None).to_dict("index")
