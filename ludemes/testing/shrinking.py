"""Making a failing transfer smaller, a step at a time.

Hypothesis would only shrink the choice of games and part. These steps also cut the games themselves.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple, TypeAlias

from ludemes.catalogue import Path, Sort, Value
from ludemes.errors import LudemeError
from ludemes.library.base import Item
from ludemes.testing.attempts import Attempts, Outcome, Status
from ludemes.testing.cases import Case, Recipient, Space, Specimen, parts_of
from ludemes.transferring.naming import filled_points
from ludemes.variation import Graft, MutationPoint, Refused, every_ludeme, graft, is_call
from ludemes.variation.grafting import fits
from ludemes.variation.points import interest_of
from ludemes.variation.semantics import sort_of
from ludemes.variation.values import whole_number, with_token

Step: TypeAlias = Callable[[], Case | None]
"""Cutting is costly, so it waits until the step's turn comes."""


class Shrunk(NamedTuple):
    case: Case
    outcome: Outcome
    tried: int
    is_minimal: bool


def shrink(
    case: Case, outcome: Outcome, space: Space, attempts: Attempts, known: Iterable[Case], most: int
) -> Shrunk:
    """Takes each step that fails at the same assertion, until none does or `most` have been tried.

    The `known` cases are not tried again.
    """
    seen, tried, start = set(known), 0, 0
    while True:
        steps = list(_steps(case, space))
        # Those before the last success have just been tried in vain, so they come last.
        numbers: dict[Case, int] = {}
        for smaller, result in attempts(_smaller(case, steps, start, seen, numbers)):
            if tried == most:
                return Shrunk(case, outcome, tried, False)
            seen.add(smaller)
            tried += 1
            if result.status is Status.FAILED and result.assertion == outcome.assertion:
                case, outcome, start = smaller, result, numbers[smaller]
                break
        else:
            return Shrunk(case, outcome, tried, True)


def _smaller(
    case: Case, steps: list[Step], start: int, seen: set[Case], numbers: dict[Case, int]
) -> Iterator[Case]:
    """The new cases that the steps lead to, from `start` round. `numbers` gains the step of each."""
    for number in (*range(start, len(steps)), *range(min(start, len(steps)))):
        found = steps[number]()
        if found and found.size < case.size and found not in seen and found not in numbers:
            numbers[found] = number
            yield found


def _steps(case: Case, space: Space) -> Iterator[Step]:
    part, recipient = case
    for other in sorted(space.recipients, key=lambda each: each.size):
        yield partial(Case, part, other)
    if not space.is_part_fixed:
        inner = [each for each in parts_of(part.donor, space.name) if _is_within(each.path, part.path)]
        alike = [each for each in space.parts if each.head == part.head]
        for each in sorted([*inner, *alike], key=lambda each: each.size):
            yield partial(Case, each, recipient)
        for edit in _cuts(part.donor, part.path):
            yield partial(_with_cut_part, case, edit, space)
    for edit in _cuts(recipient.game, ()):
        yield partial(_with_cut_recipient, case, edit)


def _is_within(inner: Path, outer: Path) -> bool:
    return inner[: len(outer)] == outer


def _cuts(game: Specimen, within: Path) -> Iterator[Graft]:
    """Outer ones first, since they take the most away."""
    for point in (each.point for each in filled_points(game.rules) if _is_within(each.point.path, within)):
        value = point.value
        assert value is not None
        options: list[Value | None] = [None] if point.path != within and _may_go(point) else []
        if is_call(value):
            options += [each for each in every_ludeme(value) if is_call(each) and each is not value]
        elif (number := whole_number(value)) and sort_of(value, point.shapes) in (None, Sort.AMOUNT):
            lower = sorted(each for each in {1, 2, 3, number // 2, number - 1} if 0 < each < number)
            options += [with_token(value, each) for each in lower]
        yield from (Graft(point, each) for each in options if fits(point, each))


def _may_go(point: MutationPoint) -> bool:
    """Without its equipment, or an argument such as an ending's result, a game may load but is hard to read.

    Equipment goes with the last rule that uses it.
    """
    if point.in_list:
        return not isinstance(point.value, Item)
    return interest_of(point.slot).presence > 0


def _cut(game: Specimen, edit: Graft) -> Specimen:
    """Repaired as after any other change, so that pieces move to a smaller board and unused equipment goes."""
    return replace(game, rules=graft(game.rules, edit, Random(0), linked=False), is_cut=True)


def _with_cut_recipient(case: Case, edit: Graft) -> Case | None:
    with suppress(Refused, LudemeError):
        return case._replace(recipient=Recipient.of(_cut(case.recipient.game, edit)))
    return None


def _with_cut_part(case: Case, edit: Graft, space: Space) -> Case | None:
    """It must still answer to the name that the user gave."""
    with suppress(Refused, LudemeError):
        parts = parts_of(_cut(case.part.donor, edit), space.name)
        return next((case._replace(part=each) for each in parts if each.path == case.part.path), None)
    return None
