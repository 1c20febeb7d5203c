"""Making one transfer, and putting it to the user's property."""

from __future__ import annotations

import inspect
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from hypothesis.errors import UnsatisfiedAssumption

from engine.errors import LudogenError
from ludemes.catalogue import to_syntax, to_text
from ludemes.errors import LudemeError
from ludemes.library.game import GameRules
from ludemes.loading import load
from ludemes.syntax import Call, Tree, parse
from ludemes.testing.cases import Case
from ludemes.transferring.transplant import Mode, Transplant, fault_of, transfer_in_detail
from ludemes.variation import Refused

Property: TypeAlias = Callable[[Tree, Tree], bool | np.bool_ | None]

_CACHED_GAMES = 1024


class Skip(LudogenError):
    """A property raises it for a transfer of which it says nothing.

    Examples:
        >>> from ludemes import testing
        >>> def keeps_a_line(before, after):
        ...     if "(is Line" not in str(before):
        ...         raise testing.Skip
        ...     return "(is Line" in str(after)
        >>> games = "seeds/hex.lud", "seeds/squava.lud"
        >>> testing.check_property(keeps_a_line, *games, donor="seeds/gomoku.lud", part="end").skipped
        1
    """


class Status(Enum):
    HELD = auto()
    FAILED = auto()
    SKIPPED = auto()
    REFUSED = auto()
    UNCHANGED = auto()
    CRASHED = auto()
    BROKEN = auto()
    """The recipient is at fault, before any transfer."""


class Outcome(NamedTuple):
    status: Status
    why: str = ""
    assertion: tuple[tuple[str, int | None], ...] = ()
    """The files and lines at which the property failed, unless it returned False."""
    games: tuple[Tree, Tree] | None = None
    """Before and after, for a failure."""
    where: str = ""
    """What became of the part, such as "replaces rules/end"."""


Attempts: TypeAlias = Callable[[Iterable[Case]], Iterator[tuple[Case, Outcome]]]
"""Gives the outcome of each case in turn."""


def attempt(holds: Property, mode: Mode, seed: int, case: Case) -> Outcome:
    recipient = case.recipient.game
    if fault := fault_of(recipient.rules) if recipient.is_cut else _compile_error(recipient.rules):
        return Outcome(Status.BROKEN, fault)
    # The property gets the games as they read from their text, so that the files show what it saw.
    before = parse(to_text(recipient.rules))
    try:
        done = transfer_in_detail(tree_of(case.part.donor.rules), before, case.part.subtree, None, mode, seed)
    except Refused as refused:
        return Outcome(Status.REFUSED, str(refused))
    if done.child == before:
        return Outcome(Status.UNCHANGED)
    after = parse(str(done.child))
    outcome = _ask(holds, before, after)
    if outcome.status is not Status.FAILED:
        return outcome
    return outcome._replace(games=(before, after), where=_where(done, mode))


def _ask(holds: Property, before: Tree, after: Tree) -> Outcome:
    try:
        answer: object = holds(before, after)
    except _or_pytests("skip", Skip, UnsatisfiedAssumption):
        return Outcome(Status.SKIPPED)
    except _or_pytests("fail", AssertionError) as error:
        frames = traceback.extract_tb(error.__traceback__)
        why = str(error) or frames[-1].line or "an assertion failed"
        # The second frame is the property's own, and the last may be a helper's.
        lines = tuple((frame.filename, frame.lineno) for frame in (*frames[1:2], frames[-1]))
        return Outcome(Status.FAILED, why, lines)
    except (Exception, SystemExit) as error:
        inside = error.__traceback__ and error.__traceback__.tb_next
        return Outcome(
            Status.CRASHED, "".join(traceback.format_exception(type(error), error, inside)).rstrip()
        )
    if not isinstance(answer, bool | np.bool_ | None):
        if inspect.iscoroutine(answer):
            answer.close()
        return Outcome(Status.CRASHED, f"It returned {reprlib.repr(answer)}, and not True, False or None.")
    return Outcome(Status.HELD) if answer is None or answer else Outcome(Status.FAILED, "it returned False")


def tree_of(rules: GameRules) -> Tree:
    game = to_syntax(rules)
    assert isinstance(game, Call)
    return Tree(game)


def _or_pytests(helper: str, *errors: type[BaseException]) -> tuple[type[BaseException], ...]:
    """The errors, and what `pytest.fail` or `pytest.skip` raises, which is not an `Exception`."""
    pytest = sys.modules.get("pytest")
    return (*errors, getattr(pytest, helper).Exception) if pytest else errors


@lru_cache(maxsize=_CACHED_GAMES)
def _compile_error(rules: GameRules) -> str | None:
    try:
        load(rules).close()
    except LudemeError as error:
        return str(error)
    return None


def _where(done: Transplant, mode: Mode) -> str:
    if done.place.point.value is None:
        return f"is added to {done.place.path}"
    return (
        f"replaces {done.place.path}"
        if mode == "replace"
        else f"is joined by ({mode} ...) to {done.place.path}"
    )
