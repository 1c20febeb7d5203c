"""The table `candidates` holds the figures of one judge. This hands it to the next, and keeps what it held."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator

from engine.errors import InvalidValue
from evolve.candidates import Candidate, Review
from evolve.output.rows import JUDGED_COLUMNS, from_row, to_row
from evolve.output.store import Statement, Store

_COLUMNS = ", ".join(JUDGED_COLUMNS)
_EARLIER = (
    f"CREATE TABLE IF NOT EXISTS earlier_verdicts (judge, number, {_COLUMNS}, PRIMARY KEY (judge, number))"
)
_SET_META = "INSERT OR REPLACE INTO meta VALUES (?, ?)"


def judge_of(store: Store) -> int:
    """The version of the judge whose figures the run has. The first stored no number."""
    return int(store.meta().get("judge", 1))


def earlier_judges(store: Store) -> dict[int, str]:
    """Each judge that the run has left behind, with the config that it judged by."""
    configs = json.loads(store.meta().get("earlier_configs", "{}"))
    return {int(judge): config for judge, config in configs.items()}


def reviewed_games(store: Store) -> Iterator[Candidate]:
    """The offspring that were bred under an earlier judge, and that some judge has written."""
    if earlier_judges(store):
        query = "SELECT number FROM candidates WHERE review NOT NULL AND name NOT NULL AND parents != '[]'"
        yield from (store.candidate(number) for (number,) in store.select(query))


def turn_back(copy: Store, judge: int) -> None:
    """Makes a copy of a store hold the candidates as this judge left them."""
    known = [*earlier_judges(copy), judge_of(copy)]
    if judge not in known:
        raise InvalidValue(f"the run has no figures of judge {judge!r}, only of {', '.join(map(str, known))}")
    if judge != judge_of(copy):
        copy.upgrade()
        earlier = "FROM earlier_verdicts WHERE judge = ? AND number = candidates.number"
        copy.transact(
            (f"DELETE FROM candidates WHERE NOT EXISTS (SELECT 1 {earlier})", (judge,)),
            (f"UPDATE candidates SET ({_COLUMNS}) = (SELECT {_COLUMNS} {earlier})", (judge,)),
        )


class NewVerdicts:
    """Games that have been judged again, in the order of that work. No reader sees them until they are adopted."""

    def __init__(self, store: Store, terms: str) -> None:
        """Those that an interrupted attempt left are taken up, if it had the same `terms`."""
        self._store = store
        store.transact(
            ("CREATE TABLE IF NOT EXISTS new_verdicts (place INTEGER PRIMARY KEY, terms, candidate)", ()),
            ("DELETE FROM new_verdicts WHERE terms != ?", (terms,)),
        )
        self._terms = terms

    def count(self) -> int:
        return int(self._store.select("SELECT count(*) FROM new_verdicts")[0][0])

    def candidate(self, place: int) -> Candidate:
        (row,) = self._store.select("SELECT candidate FROM new_verdicts WHERE place = ?", place)
        try:
            return from_row(json.loads(row[0]))
        except (ValueError, TypeError, LookupError):
            raise sqlite3.DatabaseError("one of its new verdicts cannot be read") from None

    def add(self, candidate: Candidate) -> None:
        values = self.count(), self._terms, json.dumps(to_row(candidate))
        self._store.transact(("INSERT INTO new_verdicts VALUES (?, ?, ?)", values))

    def adopt(self, judge: int) -> None:
        """Puts them in place of the old verdicts, wholly or not at all. The other candidates lose their figures."""
        store, earlier = self._store, judge_of(self._store)
        configs = json.dumps(earlier_judges(store) | {earlier: store.meta()["config"]})
        blank = "fitness = 0, metrics = '{}', estimates = '{}', promise = 0, review = ?"
        assignments = ", ".join(f"{column} = :{column}" for column in JUDGED_COLUMNS)
        updates: list[Statement] = [
            (f"UPDATE candidates SET {assignments} WHERE number = :number", to_row(self.candidate(place)))
            for place in range(self.count())
        ]
        store.transact(
            (_EARLIER, ()),
            (f"INSERT INTO earlier_verdicts SELECT ?, number, {_COLUMNS} FROM candidates", (earlier,)),
            (f"UPDATE candidates SET {blank} WHERE evaluated", (Review.OUTDATED,)),
            *updates,
            ("DROP TABLE new_verdicts", ()),
            ("UPDATE OR REPLACE meta SET key = 'config' WHERE key = 'next_config'", ()),
            (_SET_META, ("judge", str(judge))),
            (_SET_META, ("earlier_configs", configs)),
        )
