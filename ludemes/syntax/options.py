"""Options and rulesets: choosing an item of each option, and filling in its values."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ludemes.errors import LudemeError, Place, did_you_mean
from ludemes.syntax.nodes import Text, Word
from ludemes.syntax.terminals import normalised
from ludemes.syntax.terms import Group, Term, flattened, regrouped, substitute

_RULESET_PREFIX = "Ruleset/"


@dataclass(frozen=True, slots=True)
class OptionItem:
    """`(item "7x7" <7> "description")*`."""

    name: Text
    values: tuple[Sequence[Term], ...]
    stars: int


@dataclass(frozen=True, slots=True)
class GameOption:
    """`(option "Board Size" <Board> args:{<size>} {items})`."""

    heading: Text
    tag: str
    arguments: tuple[str, ...]
    items: tuple[OptionItem, ...]

    def name_of(self, item: OptionItem) -> str:
        return f"{self.heading.text}/{item.name.text}"

    def markers(self) -> list[str]:
        return [f"<{self.tag}>", *(f"<{self.tag}:{argument}>" for argument in self.arguments)]


@dataclass(frozen=True, slots=True)
class Ruleset:
    """`(ruleset "Ruleset/Name" {"Heading/Item" ...})`: a named choice of items."""

    name: Text
    selections: tuple[Text, ...]


def find_ruleset(rulesets: Sequence[Ruleset], name: str, file: str) -> Ruleset:
    """The ruleset of this name, given with or without "Ruleset/"."""
    by_name = {ruleset.name.text.removeprefix(_RULESET_PREFIX): ruleset for ruleset in reversed(rulesets)}
    wanted = normalised(name).removeprefix(_RULESET_PREFIX)
    if wanted not in by_name:
        names = list(reversed(by_name))
        bare = re.sub(f"(?i)^{_RULESET_PREFIX}", "", wanted)
        remedy = _choices("rulesets", bare, names, names, bare if bare in names else None)
        raise LudemeError(f'{file} has no ruleset "{name}"', remedy=remedy)
    return by_name[wanted]


def choose(
    options: Sequence[GameOption], asked: Iterable[str], ruleset: Ruleset | None, file: str
) -> list[OptionItem]:
    """An item for each option: the one asked for, else the ruleset's, else the first with the most stars."""
    chosen: dict[int, OptionItem] = {}
    for name in asked:
        at, item = _find_item(options, normalised(name), file, None)
        if chosen.setdefault(at, item) is not item:
            raise LudemeError(
                f'{file}: "{options[at].name_of(chosen[at])}" and "{name}" are items of the same option',
                remedy="choose one of them",
            )
    for selection in ruleset.selections if ruleset else ():
        chosen.setdefault(*_find_item(options, selection.text, file, selection.place))
    for at, option in enumerate(options):
        if not option.items:
            raise LudemeError(
                f'the option "{option.heading.text}" has no items',
                option.heading.place,
                'add one, such as (item "Name" <value> "description")',
            )
        chosen.setdefault(at, max(option.items, key=lambda item: item.stars))
    return [chosen[at] for at in range(len(options))]


def names_in_force(items: list[str], selected: Ruleset | None, rulesets: Sequence[Ruleset]) -> list[str]:
    """The chosen items, and the ruleset that was asked for, or else the first that they amount to."""
    matching = [r for r in rulesets if r.selections and all(chosen.text in items for chosen in r.selections)]
    return items + [ruleset.name.text for ruleset in ([selected] if selected else matching[:1])]


def fill_option(body: Group, option: GameOption, item: OptionItem) -> Group:
    """Puts the item's values where the description says `<Tag:name>`, or `<Tag>` for the first."""
    values = tuple(part for value in item.values for part in _split(value))
    filled = _fill_values(body, option, replace(item, values=values))
    return filled if len(values) == len(item.values) else regrouped(filled)


def _split(value: Sequence[Term]) -> list[Sequence[Term]]:
    """`<(dual > <)>` parses as one value, but is two, which open and close a bracket between them."""
    atoms = list(flattened(value))
    words = ["", *(atom.text if isinstance(atom, Word) else "" for atom in atoms)]
    gaps = [at for at in range(len(atoms)) if words[at] != "(" and words[at + 1 : at + 3] == [">", "<"]]
    if not gaps:
        return [value]
    return [atoms[start + 2 : end] for start, end in pairwise([-2, *gaps, len(atoms)])]


def _fill_values(body: Group, option: GameOption, item: OptionItem) -> Group:
    if len(item.values) > len(option.arguments):
        raise LudemeError(
            f'the item "{item.name.text}" has {len(item.values)} values,'
            f" but its option names only {len(option.arguments)}",
            item.name.place,
            "name each value in the option's args:{...}",
        )
    values = list(zip(option.markers()[1:], item.values, strict=False))
    values += [(f"<{option.tag}>", value) for value in item.values[:1]]
    # A value may use the option's later values, so those are filled into it first.
    fillings: dict[str, Sequence[Term]] = {}
    marker = re.compile(rf"<{re.escape(option.tag)}(?::[^<>]*)?>")
    for name, value in reversed(values):
        fillings[name] = substitute(
            Group("{", value, None), marker, lambda found: fillings.get(found[0])
        ).terms
    return substitute(body, marker, lambda found: fillings.get(found[0]))


def _find_item(
    options: Sequence[GameOption], name: str, file: str, place: Place | None
) -> tuple[int, OptionItem]:
    names: list[str] = []
    for at, option in enumerate(options):
        for item in option.items:
            if option.name_of(item) == name:
                return at, item
            names.append(option.name_of(item))
    # When the heading is right, only its items are worth listing.
    listed = [known for known in names if known.startswith(name.partition("/")[0] + "/")] or names
    likely = [known for known in names if known.partition("/")[2].casefold() == name.casefold()]
    message = f'there is no option "{name}"' if place else f'{file} has no option "{name}"'
    raise LudemeError(message, place, _choices("options", name, names, listed, likely[0] if likely else None))


def _choices(kind: str, word: str, names: list[str], listed: list[str], meant: str | None = None) -> str:
    if not names:
        return f"the description declares no {kind}"
    guess = f'did you mean "{meant}"?' if meant else did_you_mean(word, names)
    listing = "the choices are " + ", ".join(f'"{name}"' for name in listed)
    return f"{guess}\n{listing}" if guess else listing
