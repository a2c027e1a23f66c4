"""Pair two files' rows, and leave rows out only when asked to, counting them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from classifier_course.report.cells import LEAVE_OUT, Column, as_class
from classifier_course.report.choosing import find
from classifier_course.report.tables import Table
from helpers.columns import Mask
from helpers.inputs import listing

# For each column and operator, = or !=, the values that were given.
Conditions = dict[tuple[Column, str], list[str]]


def conditions(wheres: Iterable[str], columns: Sequence[Column]) -> Conditions:
    found: Conditions = defaultdict(list)
    for where in wheres:
        if not (parts := re.fullmatch(r"(.+?)(!?=)(.*)", where, re.DOTALL)):
            raise ValueError(f"Write --where COL=VALUE or COL!=VALUE, not {where!r}.")
        found[find(parts[1], "--where", columns), parts[2]].append(parts[3])
    return found


@dataclass
class Rows:
    """Loaded columns that are kept in step, and a note of every row that left them."""

    columns: list[Column]
    may_drop: bool
    notes: list[str] = field(default_factory=list)

    def keep(self, wanted: Mask, reason: str) -> None:
        if not wanted.any():
            raise ValueError(f"No rows are left after {reason}.")
        self.notes.append(
            f"Left out by {reason}: {(~wanted).sum():,} of {len(wanted):,} rows."
        )
        for column in self.columns:
            column.text = column.text[wanted]

    def select(self, wanted: Conditions) -> None:
        for (column, operator), values in wanted.items():
            cells = pd.Series(column.classes())
            for value in values:
                if operator == "=" and not cells.eq(as_class(value)).any():
                    raise ValueError(
                        f"No row has {value!r} in {column.name!r}, which holds "
                        f"{listing(column.text.unique().tolist())}."
                    )
            matches = cells.isin([as_class(value) for value in values]).to_numpy()
            reason = f"--where {column.name}{operator}{', '.join(values)}"
            self.keep(matches if operator == "=" else ~matches, reason)

    def require(self, column: Column, bad: Mask, problem: str) -> None:
        if not self.may_drop:
            named = (
                not column.is_numeric
                and (column.text[bad].str.casefold() == "na").any()
            )
            also = {"all_classes": "if NA is a real name"} if named else {}
            column.refuse(bad, problem, drop_missing=LEAVE_OUT, **also)
        elif bad.any():
            self.keep(~bad, f"--drop-missing, for {column.name!r}")

    def join(self, labelled: list[Column], ids: Sequence[Column]) -> None:
        """Add the label file's columns, matched on the two `ids` or else in order."""
        own, theirs = self.columns[0], labelled[0]
        if not ids:
            if len(own.text) != len(theirs.text):
                raise ValueError(
                    f"{own.file} has {len(own.text):,} rows and {theirs.file} has "
                    f"{len(theirs.text):,}, so they cannot be paired in order."
                )
            self.notes.append("The two files' rows were paired in order.")
            order = np.arange(len(own.text))
        else:
            own, theirs = ids
            theirs.refuse(theirs.missing(), "is a missing id")
            theirs.refuse(theirs.text.duplicated(), "is a repeated id")
            problem = f"has no label in {theirs.file} (ids are compared as text)"
            self.require(own, ~own.text.isin(theirs.text).to_numpy(), problem)
            order = pd.Index(theirs.text.to_numpy()).get_indexer(
                pd.Index(own.text.to_numpy())
            )
            if unscored := len(theirs.text) - len(np.unique(order)):
                self.notes.append(
                    f"Not scored, and so not judged: {unscored:,} of the "
                    f"{len(theirs.text):,} rows in {theirs.file}."
                )
        for column in labelled:
            column.text = column.text.iloc[order]
        self.columns += labelled


def gather(
    tables: Sequence[Table],
    wanted: Collection[Column],
    ids: Sequence[Column],
    where: Conditions,
    may_drop: bool,
) -> Rows:
    """Load the wanted columns, join the two files if there are two, and filter."""
    for table in tables:
        table.load(wanted)
    own, *labelled = ([c for c in table.columns if c in wanted] for table in tables)
    rows = Rows(own, may_drop, [note for table in tables for note in table.notes])
    # Filtered before a join by id, so that rows which are not wanted need no label.
    early = {key: values for key, values in where.items() if ids and key[0] in own}
    rows.select(early)
    if labelled:
        rows.join(labelled[0], ids)
    rows.select({key: values for key, values in where.items() if key not in early})
    return rows
