"""Reading an incomplete description."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeAlias

from ludemes.errors import LudemeError
from ludemes.syntax import Defines
from ludemes.syntax.define_library import DefineLibrary
from ludemes.syntax.defines import Define
from ludemes.syntax.files import PathLike, read_text
from ludemes.syntax.holes import Gap, resolve_holes
from ludemes.syntax.limits import MAX_ALTERNATIVES, MAX_HOLES
from ludemes.syntax.metadata import parse_despite_metadata
from ludemes.syntax.nodes import Call, Text, Word
from ludemes.syntax.options import Ruleset, find_ruleset
from ludemes.syntax.parser import Document
from ludemes.syntax.reader import Variant
from ludemes.syntax.square_brackets import check_square_brackets
from ludemes.syntax.terms import Group, atoms

Choices: TypeAlias = Mapping[Gap, int]
"""The alternative that each hole takes. One that is left out takes its first."""


class PartialGame:
    """A description with holes, and with its options chosen."""

    def __init__(self, variant: Variant, text: str, ruleset: str | None) -> None:
        self._variant, self.text, self.file, self.ruleset = variant, text, variant.file, ruleset
        self.metadata = variant.metadata()
        self.notes: list[str] = []
        """On the rulesets that were passed over."""
        self.ways_to: dict[Gap, Choices] = {}
        """For each hole, choices under which it is reached."""
        pending: list[Choices] = [{}]
        while pending:
            choices = pending.pop(0)
            for gap in self.reached(choices):
                if gap not in self.ways_to:
                    self.ways_to[gap] = choices
                    _require_few(self.ways_to, gap)
                    if gap.branches:
                        pending += [{**choices, gap: at} for at in range(1, len(gap.choices))]
        self.gaps = sorted(self.ways_to)

    def reached(self, choices: Choices) -> list[Gap]:
        """The holes that matter under these choices: not those in an alternative or a define that is unused."""
        return self._settled(choices)[2]

    def sketch(self, choices: Choices) -> Call:
        """The game under these choices, expanded, with a marker for each open hole."""
        rules, defines, _ = self._settled(choices)
        game = self._variant.game(rules, defines)
        if game.head == "match":
            raise LudemeError("a match cannot be reconstructed", game.place, "reconstruct its subgames")
        return game

    def _settled(self, choices: Choices) -> tuple[Group, dict[str, Define], list[Gap]]:
        met: dict[Gap, None] = {}

        def choose(gap: Gap) -> int:
            met[gap] = None
            return choices.get(gap, 0)

        variant = self._variant
        # Words outside every bracket are comments.
        rules = resolve_holes(
            variant.rules.holding([t for t in variant.rules.terms if isinstance(t, Group)]), choose
        )
        defines, seen, called = dict(variant.defines), set[str](), set(rules.strings)
        while names := sorted(called - seen):
            seen.update(names)
            for name in names:
                if own := defines.get(name):
                    title = Group("(", [Word("define"), Text(name)], None)
                    defines[name] = replace(own, body=resolve_holes(own.body, choose, title))
                if define := defines.get(name) or variant.library.find(name):
                    called |= define.body.strings
        return rules, defines, list(met)


def _require_few(gaps: Collection[Gap], last: Gap) -> None:
    alternatives = sum(len(gap.choices) for gap in gaps if gap.branches)
    for count, limit, things in (
        (len(gaps), MAX_HOLES, "holes"),
        (alternatives, MAX_ALTERNATIVES, "alternatives"),
    ):
        if count > limit:
            remedy = "fill some in, or write a run of numbers as [3..50]"
            raise LudemeError(f"there are more {things} than the limit of {limit}", last.place, remedy)


def read_partial(
    path: PathLike, options: Iterable[str] = (), ruleset: str | None = None, defines: Defines = ()
) -> PartialGame:
    """Reads a `.lud` file as `read` does, but by default takes the ruleset or option that has holes."""
    text, file, asked, library = read_text(path), str(path), list(options), DefineLibrary(defines)
    check_square_brackets(text, file, library.names)
    document = parse_despite_metadata(text, file)

    def partial(selected: Ruleset | None, *more: str) -> PartialGame:
        name = selected and selected.name.text.removeprefix("Ruleset/")
        return PartialGame(Variant(document, file, [*asked, *more], selected, library), text, name or None)

    faults: list[LudemeError] = []

    def incomplete() -> Iterator[PartialGame]:
        for each in sorted(document.rulesets, key=lambda each: "incomplete" not in each.name.text.lower()):
            # A ruleset that selects nothing is only a title, for rules that the file may not hold.
            try:
                if each.selections and (found := partial(each)).gaps:
                    yield found
            except LudemeError as error:
                faults.append(error)

    if ruleset is not None:
        chosen = partial(find_ruleset(document.rulesets, ruleset, file))
    elif not asked and (found := list(incomplete())):
        chosen = found[0]
        if others := ", ".join(f'"{each.ruleset}"' for each in found[1:]):
            chosen.notes.append(f"Other rulesets are incomplete too, and can be asked for by name: {others}.")
    else:
        chosen = partial(None)
        if not chosen.gaps and not asked and (item := next(_items_with_holes(document), None)):
            chosen = partial(None, item)
    if faults and not chosen.gaps:
        raise faults[0]
    chosen.notes += [f"A ruleset is passed over, as it cannot be read: {fault}" for fault in faults]
    if not chosen.gaps:
        what = f'the ruleset "{chosen.ruleset}" of {file}' if chosen.ruleset else file
        remedy = "write [#] for what is not known, [a | b] for a choice, or [3..5] for a range"
        raise LudemeError(f"{what} has no holes{' under these options' * bool(asked)}", remedy=remedy)
    return chosen


def _items_with_holes(document: Document) -> Iterator[str]:
    for option in document.options:
        for item in option.items:
            written = (atom for value in item.values for atom in atoms(Group("{", value, None)))
            if any(not isinstance(atom, Text) and "[" in atom.text for atom in written):
                yield option.name_of(item)
