"""Making the names in a borrowed part, and those in the known rules, refer to something."""

from __future__ import annotations

from collections.abc import Callable, Collection

from ludemes.catalogue import Value, bind, to_line
from ludemes.catalogue.declaration import Feature, Offers, Sort
from ludemes.catalogue.signatures import Shape
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Region
from ludemes.library.equipment.regions import Family, NamedRegions
from ludemes.library.game import GameRules
from ludemes.library.regions.named import SitesByName, SitesOfPlayer
from ludemes.library.roles import Role
from ludemes.syntax import parse_node
from ludemes.variation import game_parts
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.references import dangling, phase_for, track_for
from ludemes.variation.values import player_number, shape_of

Change = Callable[[Value, Shape], Value]

_PIECES = (Sort.PIECE_NAME, Sort.PIECE_KIND)


def names_for_known_rules(draft: GameRules, known: Collection[str]) -> Change | None:
    """Renames what the borrowed parts define to what the known rules call it. None if there is no need."""
    stems = {game_parts.split_name(text)[0] for text in known}
    renames: dict[tuple[Sort, str], str] = {}
    for sort, name in dangling(draft):
        if name not in known:
            continue
        if sort in _PIECES:
            sort, (name, owner) = Sort.PIECE_KIND, game_parts.split_name(name)
            spare = [kind for kind, its in _pieces(draft) if owner in (None, its) and kind not in stems]
        else:
            spare = [each for each in defs_and_uses(draft).defined(sort) if each and each not in known]
        spare = [each for each in spare if (sort, each) not in renames]
        if spare and name not in renames.values():
            renames[sort, spare[0]] = name

    def rename(value: Value, shape: Shape) -> Value:
        offered = shape.hint(Offers)
        sort = offered.feature if offered else shape.sort
        if type(value) is not str or not isinstance(sort, Sort):
            return value
        if sort in _PIECES:
            kind = game_parts.split_name(value)[0]
            return renames.get((Sort.PIECE_KIND, kind), kind) + value[len(kind) :]
        return renames.get((sort, value), value)

    return rename if renames else None


def names_for_borrowed(draft: GameRules, donor: GameRules) -> Change:
    """Points each name that the game lacks at what stands where the donor's did."""
    missing = set(dangling(draft)) - set(dangling(donor))

    def rename(value: Value, shape: Shape) -> Value:
        defines = shape.hint(Offers)
        if type(value) is not str or defines or (shape.sort, value) not in missing:
            return value
        if shape.sort in _PIECES:
            return _piece_for(value, draft, donor)
        if shape.sort is Sort.TRACK_NAME:
            return track_for(value, draft, donor)
        if shape.sort is Sort.PHASE_NAME:
            return phase_for(value, defs_and_uses(draft).defined(Sort.PHASE_NAME), donor)
        assert shape.sort is not None
        return _spare_name(shape.sort, value, draft) or value

    return rename


def regions_written_out(draft: GameRules, donor: GameRules) -> Change:
    """Puts the donor's sites in place of a region that the game has nothing like, as its equipment is frozen."""
    theirs = [item for item in game_parts.equipment(donor) if isinstance(item, NamedRegions)]
    missing = {name for sort, name in dangling(draft) if sort is Sort.REGION_NAME}
    missing = {name for name in missing if not _spare_name(Sort.REGION_NAME, name, draft)}
    has_owned = Feature.PLAYER_REGIONS in defs_and_uses(draft).offers

    def write_out(value: Value, shape: Shape) -> Value:
        text = None
        if isinstance(value, SitesByName) and value.name in missing:
            text = _sites([item for item in theirs if item.full_name == value.name])
        elif isinstance(value, SitesOfPlayer) and (value.name in missing or not has_owned):
            text = _owned_sites(value, theirs, game_parts.player_count(draft))
        if text is None or not shape_of(region := bind(parse_node(text), Region), (shape,)):
            return value
        return region

    return write_out


def _pieces(rules: GameRules) -> list[tuple[str, int | None]]:
    return [game_parts.split_name(name) for name in game_parts.piece_names(rules)]


def _piece_for(name: str, draft: GameRules, donor: GameRules) -> str:
    """The piece that stands where the named one did among its owner's, not counting namesakes."""
    kind, owner = game_parts.split_name(name)
    owners = {owner} if owner is not None else {its for each, its in _pieces(donor) if each == kind}
    ours, theirs = (
        list(dict.fromkeys(each for each, its in _pieces(rules) if its in owners)) for rules in (draft, donor)
    )
    if not ours or kind not in theirs:
        return name
    free = [each for each in ours if each not in theirs] or ours
    at = [each for each in theirs if each == kind or each not in ours].index(kind)
    return free[min(at, len(free) - 1)] + name[len(kind) :]


def _spare_name(sort: Sort, name: str, draft: GameRules) -> str | None:
    """The missing names are given, in order, those that the game defines and never uses."""
    found = defs_and_uses(draft)
    spare = [
        each for each in dict.fromkeys(found.defined(sort)) if each and each not in found.mentioned(sort)
    ]
    missing = [each for its, each in dangling(draft) if its is sort]
    return dict(zip(missing, spare, strict=False)).get(name)


def _sites(items: list[NamedRegions]) -> str | None:
    parts = [part for item in items for part in as_tuple(item.regions)]
    if not parts or any(isinstance(part, Family) for part in parts):
        return None
    numbers = tuple(part for part in parts if isinstance(part, int))
    texts = [to_line(part) for part in parts if isinstance(part, Region)]
    texts += [f"(sites {to_line(numbers)})"] * bool(numbers)
    return texts[0] if len(texts) == 1 else f"(union {{{' '.join(texts)}}})"


def _owned_sites(wanted: SitesOfPlayer, items: list[NamedRegions], players: int) -> str | None:
    named = [item for item in items if (wanted.name or "") in item.full_name]
    each = [_sites([item for item in named if item.owner == f"P{n}"]) for n in range(1, players + 1)]
    if not isinstance(wanted.who, Role) or not all(each):
        return None
    if number := player_number(wanted.who):
        return each[number - 1] if number <= players else None
    text = each[-1]
    for number in range(players - 1, 0, -1):
        text = f"(if (= (id {wanted.who}) {number}) {each[number - 1]} {text})"
    return text
