"""Pointing the names of pieces, regions, phases, tracks, maps and players at ones that the game has."""

from __future__ import annotations

from enum import Enum

from ludemes.catalogue import Value
from ludemes.catalogue.declaration import Feature, Offers, Sort
from ludemes.catalogue.signatures import Shape
from ludemes.library.base import Item
from ludemes.library.game import GameRules
from ludemes.variation import game_parts
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.game_parts import equipment, with_equipment
from ludemes.variation.idioms import idioms_of_kind
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.relocation import carry_parts
from ludemes.variation.values import player_number, rewrite_inside

_SET_IN_PLAY = (Sort.VARIABLE_NAME, Sort.MEMORY_NAME)
_NAMES = (
    Sort.PIECE_NAME,
    Sort.PIECE_KIND,
    Sort.REGION_NAME,
    Sort.PHASE_NAME,
    Sort.TRACK_NAME,
    Sort.MAP_NAME,
    *_SET_IN_PLAY,
)


def mend_references(rules: GameRules, mother: GameRules, donor: GameRules | None) -> GameRules:
    """Renames what dangles, or brings in what it named. Returns the same object if nothing does."""
    phases = defs_and_uses(rules).defined(Sort.PHASE_NAME)
    if len(set(phases)) < len(phases):
        raise Refused(Reason.DECLARED_TWICE, "a phase")
    if donor and game_parts.player_count(donor) > game_parts.player_count(rules):
        rules = _within_player_count(rules)
    if not defs_and_uses(rules).references:
        return rules
    for sort, name in dangling(rules):
        if (sort, name) in dangling(mother):
            continue
        if sort is Sort.REGION_NAME:
            rules = _with_region(rules, name, donor)
        elif sort is Sort.PHASE_NAME:
            rules = _renamed(rules, sort, name, phase_for(name, phases, donor or mother))
        elif sort is Sort.TRACK_NAME:
            rules = _renamed(rules, sort, name, track_for(name, rules, donor or mother))
        elif sort is Sort.MAP_NAME:
            rules = _with_map(rules, name, donor)
        elif sort in _SET_IN_PLAY:
            raise Refused(Reason.NEVER_SET, name)
        elif (sort, name) in dangling(rules):
            rules = _with_piece(rules, sort, name, mother, donor)
    return rules


def dangling(rules: GameRules) -> list[tuple[Sort, str]]:
    """The names that the rules use and nothing defines."""
    found = defs_and_uses(rules)
    pieces = game_parts.piece_names(rules)

    def resolves(sort: Sort, name: str) -> bool:
        if sort is Sort.PIECE_NAME and found.references.count((sort, name)) > found.ownerless.count(name):
            return name in pieces
        if sort in (Sort.PIECE_NAME, Sort.PIECE_KIND):
            return name in pieces or any(game_parts.split_name(each)[0] == name for each in pieces)
        if sort in (Sort.REGION_NAME, Sort.TRACK_NAME):
            return found.has_name_with(sort, name)
        if sort is Sort.MAP_NAME and not name:
            return bool(found.defined(sort))
        return name in found.defined(sort)

    return [each for each in dict.fromkeys(found.references) if each[0] in _NAMES and not resolves(*each)]


def unread(rules: GameRules) -> list[tuple[Sort, str]]:
    """The variables and lists that the rules write, by name, and never read. Ludii refuses some such games."""
    found = defs_and_uses(rules)
    written = (each for each in dict.fromkeys(found.definitions) if each[0] in _SET_IN_PLAY and each[1])
    return [each for each in written if each not in found.references]


def _renamed(rules: GameRules, sort: Sort, old: str, new: str) -> GameRules:
    def rename(value: Value, shape: Shape) -> Value:
        return new if shape.sort is sort and value == old and not shape.hint(Offers) else value

    return rewrite_inside(rules, rename)


def _within_player_count(rules: GameRules) -> GameRules:
    players = game_parts.player_count(rules)

    def wrap(value: Value, _: Shape) -> Value:
        if isinstance(value, Enum) and (player := player_number(value) or 0) > players:
            return type(value)[f"P{(player - 1) % players + 1}"]
        return value

    return rewrite_inside(rules, wrap)


def phase_for(name: str, phases: list[str], source: GameRules) -> str:
    """The phase that stands where the named one stood."""
    before = defs_and_uses(source).defined(Sort.PHASE_NAME)
    if len(phases) < 2 or name not in before:
        raise Refused(Reason.MISSING_PHASE, name)
    return phases[before.index(name) % len(phases)]


def track_for(name: str, rules: GameRules, source: GameRules) -> str:
    """The track that stands where the named one stood. A part of a name, "Track", stays one."""
    tracks, before = (
        defs_and_uses(rules).defined(Sort.TRACK_NAME),
        defs_and_uses(source).defined(Sort.TRACK_NAME),
    )
    at = next((index for index, each in enumerate(before) if name in each), None)
    if not tracks or at is None:
        raise Refused(Reason.MISSING_TRACK, name)
    track = tracks[at % len(tracks)]
    return track if name in before else game_parts.split_name(track)[0]


def _with_map(rules: GameRules, name: str, donor: GameRules | None) -> GameRules:
    """Nothing tells which of a map's numbers are sites, so it cannot move to another board."""
    offered = equipment(donor) if donor and game_parts.board(donor) == game_parts.board(rules) else ()
    maps = [item for item in offered if name in defs_and_uses(item).defined(Sort.MAP_NAME)]
    if not maps:
        raise Refused(Reason.MISSING_MAP, name)
    return with_equipment(rules, (*equipment(rules), *maps))


def _with_region(rules: GameRules, name: str, donor: GameRules | None) -> GameRules:
    offered = equipment(donor) if donor else ()
    regions = [item for item in offered if defs_and_uses(item).has_name_with(Sort.REGION_NAME, name)]
    if not regions:
        raise Refused(Reason.MISSING_REGION, name)
    return with_equipment(rules, equipment(rules) + carry_parts(regions, donor, rules))


def _with_piece(
    rules: GameRules, sort: Sort, name: str, mother: GameRules, donor: GameRules | None
) -> GameRules:
    """A piece with a way of moving is a rule in itself and is brought over. Others only need a namesake."""
    kind, owner = game_parts.split_name(name)
    players = game_parts.player_count(rules)
    owner = owner and (owner - 1) % players + 1
    known = [game_parts.split_name(each) for each in game_parts.piece_names(rules)]
    any_owner = sort is Sort.PIECE_KIND and owner is None
    namesakes = [each for each, its in known if its == owner or (any_owner and its)]
    theirs = _pieces_called(kind, list(equipment(donor))) if donor else []
    has_own_way = (
        any(map(game_parts.moves_of, theirs)) and Feature.PIECE_MOVES in defs_and_uses(mother).offers
    )
    is_new = all(each != kind for each, _ in known)
    if namesakes and not (is_new and has_own_way and sort is Sort.PIECE_NAME):
        chosen = kind if kind in namesakes else namesakes[0]
        return _renamed(rules, sort, name, chosen if owner is None else f"{chosen}{owner}")
    pieces = carry_parts(theirs, donor, rules) or carry_parts(
        _pieces_called(kind, idioms_of_kind(Item))[:1], None, rules
    )
    if not pieces or not is_new:
        raise Refused(Reason.MISSING_PIECE, name)
    return with_equipment(rules, equipment(rules) + pieces)


def _pieces_called(kind: str, items: list[Item]) -> list[Item]:
    return [item for item in items if game_parts.is_piece(item) and game_parts.kind_of(item) == kind]
