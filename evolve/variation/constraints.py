"""What every offspring must keep, must have, and must not have."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from evolve.brief import Brief, Miss, equipment, in_text
from ludemes import LudemeError
from ludemes.analysis import readings
from ludemes.catalogue import Ludeme, Path, Value, library, paths, value_at
from ludemes.errors import did_you_mean
from ludemes.rules import BoardItem, End, GameRules
from ludemes.syntax import Call, parse_node
from ludemes.variation import Graft, Reason, Refused, every_ludeme, fitting, tidy

PARTS: dict[str, Callable[[Path, Value], bool]] = {
    "board": lambda _, value: isinstance(value, BoardItem),
    "equipment": lambda path, _: path == ("equipment",),
    "meta": lambda path, _: path == ("rules", "meta"),
    "start": lambda path, _: path == ("rules", "start"),
    # The pieces' own moves are rules of play, though they are written in the equipment.
    "play": lambda path, _: (
        path[-1] in ("play", "next_phases") or (path[0], path[3:]) == ("equipment", ("moves",))
    ),
    "end": lambda _, value: isinstance(value, End),
}
"""The parts of a game that can be frozen by name."""


@dataclass(frozen=True)
class Constraints:
    frozen: Sequence[str] = ()
    """Names of parts, or ludemes written out. Each stays as it is, where it is."""
    required: Sequence[str] = ()
    """Ludemes, by name or written out, that must be somewhere."""
    forbidden: Sequence[str] = ()
    brief: Brief = field(default_factory=Brief)
    seeds: tuple[str, ...] = ()
    """The texts of the run's seeds, if the brief says how far to stray from them."""

    def with_seeds(self, texts: Iterable[str]) -> Constraints:
        return replace(self, seeds=(*self.seeds, *texts)) if self.brief.stray else self

    def frozen_paths(self, rules: GameRules) -> list[Path]:
        found = [path for entry in self.frozen for path, _ in _located(entry, rules)]
        return found + (fitting.paths_of_the_wood(rules) if self.brief.board else [])

    def misses(self, rules: GameRules) -> list[Miss]:
        """The demands of the brief that its text does not meet."""
        return list(in_text.misses(self.brief, rules, self.seeds))

    def contradictions(self) -> list[str]:
        """The required entries that are forbidden, or that hold something forbidden."""
        return [
            entry
            for entry in self.required
            if entry in self.forbidden
            or (is_written_out(entry) and any(count(ban, tuple(_readings(entry))) for ban in self.forbidden))
        ]

    def might_mend(self, rules: GameRules, graft: Graft) -> bool:
        """Whether it brings something wanted that the game lacks, or takes out something unwanted."""
        return (
            any(count(entry, graft.value) for entry in self._lacking(rules))
            or any(count(entry, graft.value) < count(entry, graft.point.value) for entry in self.forbidden)
            or in_text.might_mend(self.misses(rules), graft)
        )

    def breaches(self, rules: GameRules) -> int:
        """The required ludemes that it lacks, the forbidden ones that it has, and how far it is off the brief."""
        return self._faults(rules) + sum(miss.amount for miss in self.misses(rules))

    def can_be_mother(self, rules: GameRules) -> bool:
        """Not if it has none of the frozen ludemes that are written out, or a forbidden one frozen into it.

        Nor if it needs a board or pieces that are not owned.
        """
        if any(equipment.misses(self.brief, rules)):
            return False
        written = list(filter(is_written_out, self.frozen))
        if written and not any(count(entry, rules) for entry in written):
            return False
        parts = [value_at(rules, path) for path in self.frozen_paths(rules)]
        return not any(count(entry, part) for entry in self.forbidden for part in parts)

    def allows(self, old: GameRules, new: GameRules) -> bool:
        """Whether a simpler game keeps what is frozen and required. No idle rule stays for the brief's sake."""
        return self._keeps(old, new) and self._faults(new) <= self._faults(old)

    def check(self, old: GameRules, new: GameRules, must_mend: bool) -> None:
        """Raises `Refused` unless the change is allowed, and mends a breach if it must."""
        if not self._keeps(old, new):
            raise Refused(Reason.FROZEN)
        if self.breaches(new) > self.breaches(old) - must_mend:
            raise Refused(Reason.CONSTRAINT)

    def tidy(self, rules: GameRules) -> GameRules:
        """The game tidied, unless that would break a constraint."""
        tidied = tidy(rules)
        return tidied if self.allows(rules, tidied) else rules

    def _keeps(self, old: GameRules, new: GameRules) -> bool:
        """Whether all that is frozen in the old game is in the new one. A part gains nothing either."""
        for entry in self.frozen:
            before, after = _placed(entry, old), _placed(entry, new)
            if not (before == after if entry in PARTS else before <= after):
                return False
        return True

    def _faults(self, rules: GameRules) -> int:
        return len(self._lacking(rules)) + sum(count(entry, rules) for entry in self.forbidden)

    def _lacking(self, rules: GameRules) -> list[str]:
        return [entry for entry in self.required if not count(entry, rules)]


def count(entry: str, value: Value | None) -> int:
    """How often a ludeme, named or written out, occurs in a value."""
    return len(occurrences(entry, value))


def occurrences(entry: str, value: Value | None) -> list[Ludeme]:
    return [node for node in every_ludeme(value) if _matches(entry, node)]


def check_frozen(entry: str) -> str:
    """The entry, or a ValueError that says what is wrong with it."""
    if is_written_out(entry):
        _readings(entry)
    elif entry not in PARTS:
        hint = (
            did_you_mean(entry, PARTS) or f"name one of {', '.join(PARTS)}, or write a ludeme out in brackets"
        )
        raise ValueError(f'has "{entry}", which is not a part of a game: {hint}')
    return entry


def check_ludeme(entry: str) -> str:
    """The entry, or a ValueError that says what is wrong with it."""
    forms = sorted({written.ludeme.form for written in library().signatures} - {""})
    if is_written_out(entry):
        _readings(entry)
    elif entry not in forms:
        hint = did_you_mean(entry, forms) or "`ludogen grammar` lists their names, such as is Line"
        raise ValueError(f'has "{entry}", which is not a ludeme: {hint}')
    return entry


def is_written_out(entry: str) -> bool:
    return entry.lstrip().startswith("(")


def _matches(entry: str, node: Ludeme) -> bool:
    return node in _readings(entry) if is_written_out(entry) else node.form == entry


@cache
def _readings(text: str) -> frozenset[Ludeme]:
    try:
        node = parse_node(text)
    except LudemeError as error:
        raise ValueError(f"has {text}, which cannot be read: {error.message}") from None
    found = readings(node) if isinstance(node, Call) else None
    if not found:
        raise ValueError(
            f"has {text}, which is not a whole ludeme: copy it from the game, with any define written out"
        )
    return found


def _located(entry: str, rules: GameRules) -> Iterator[tuple[Path, Value]]:
    for path, value in paths(rules):
        if entry in PARTS:
            is_found = bool(path) and PARTS[entry](path, value)
        else:
            is_found = isinstance(value, Ludeme) and _matches(entry, value)
        if is_found:
            yield path, value


def _placed(entry: str, rules: GameRules) -> Counter[Hashable]:
    return Counter((_place(rules, path), value) for path, value in _located(entry, rules))


def _place(rules: GameRules, path: Path) -> tuple[object, ...]:
    """The ludemes and fields that lead to it. Its neighbours in a list may come and go."""
    owners = [(value_at(rules, path[:at]), step) for at, step in enumerate(path) if isinstance(step, str)]
    return tuple((type(owner), getattr(owner, "name", None), step) for owner, step in owners[1:])
