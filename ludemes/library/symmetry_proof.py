"""Proves, from the rules as they are compiled, that a symmetry of the board is one of the game.

It holds if three things do. Every rule is of a kind that is listed here, none of which depends on the order of the
sites. No site's number is used as an amount, nor an amount as a site. And the symmetry keeps each fixed region and
each table of directions that the rules use. Anything that is not listed rules out all symmetries. The start rules do
not matter, since the claim is about any position.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from engine.board import Board, Direction, SiteKind, symmetries
from engine.errors import LudogenError
from engine.machine import Field, FixedSites, Sites, Trait
from engine.machine.geometry.lines import halves
from engine.machine.state import fields
from engine.wasm import U8
from ludemes.catalogue import walk
from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.signatures import field_names
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Condition, Moves, Number, Region
from ludemes.library.code import Code
from ludemes.library.conditions.connection import IsConnected
from ludemes.library.equipment.regions import NamedRegions
from ludemes.library.literals import Integer
from ludemes.library.rules.play import RuleSet
from ludemes.library.symbol_table import SymbolTable

Images = tuple[int, ...]

_BLIND = {
    "PlainRules PhasedRules": "meta play phases end",
    "Phase NextPhase Play": "name owner play end next_phases who condition phase moves",
    "Meta SwapRule End EndIf Result": "rules condition cases result who outcome",
    "ByScore FinalScore": "scores misere who score",
    "Or OrList And AndList IfMoves Priority PriorityList": "first second moves condition otherwise then",
    "MoveAdd Add MoveRemove Remove MoveStep": "piece to @where direction then",
    "MovePass MoveAgain ForEachPiece Do CanMove": "kinds moves if_afterwards then",
    "To Apply Then PieceChoice": "@where if_ apply effect pieces",
    "Truth Integer Mover Next Prev CountMoves CountTurns CountMovesThisTurn": "value",
    "Both AllOf Either AnyOf Not": "first second conditions condition",
    "Equal Unequal Less NoMore Greater NoLess Plus": "left right",
    "IsMover IsNext IsPrev IsFriend IsEnemy NoMoves IsFull": "who",
    "IsEmpty IsOccupied IsIn AllSites": "@site region if_",
    "WhoAt WhatAt CountPieces NoPieces": "@at who name in_",
    "IsLine": "length direction @through who exact",
    "SizeGroup CountLiberties": "@at direction if_",
    "ToSite FromSite CurrentSite LastTo LastFrom Ahead": "@site direction",
    "SitesEmpty SitesOccupied SitesOfPlayer": "by who name",
    "RegionUnion RegionUnionOfAll RegionIntersection RegionDifference": "first second regions region @without",
    "SitesAround Expand": "@centre @origin region holding distance steps direction if_ include_self",
}
"""Classes that are blind to the numbering of sites, and the arguments that they may have. `@` marks a site."""
_ARGUMENTS = {name: set(allowed.split()) for names, allowed in _BLIND.items() for name in names.split()}
_SITES = {"ToSite", "FromSite", "CurrentSite", "LastTo", "LastFrom", "Ahead"}
_COMMUTING = {"Add", "Remove", "MoveAgain", "And", "AndList", "IfMoves"}
"""Effects that come to the same in whatever order they take their sites, if they have no consequence."""
_FIXED = {
    *(
        "SitesOfPart",
        "SitesOfSide",
        "SitesInRow",
        "SitesInColumn",
        "SitesOfPhase",
        "SitesByNumber",
        "SitesByLabel",
    ),
    *("RegionUnion", "RegionUnionOfAll", "RegionIntersection", "RegionDifference", "Expand", "Integer"),
}
_TRAITS = Trait.SWAP | Trait.NO_PASS_DRAW | Trait.TWINS | Trait.REPEATS
_FIELDS = {
    *(field.name for field in (*fields.AGENT_FIELDS, fields.WHAT, fields.WHO, fields.NEXT, fields.PREV)),
    *(
        field.name
        for field in (fields.ACTIVE, fields.WINNERS, fields.LOSERS, fields.SCORE, fields.STALEMATED)
    ),
    *(field.name for field in (fields.TURNS, fields.MOVES_THIS_TURN, fields.LAST_TURN_MOVER)),
    *(fields.PASS_RUN.name, fields.ALL_PASSED.name, fields.EARLY_MOVES.name, "phase"),
}
"""But for the pieces, these say nothing about sites."""


class _Unproved(LudogenError):
    """The rules have something that the proof does not cover."""


def proved_symmetries(symbols: SymbolTable, live: Sequence[Field]) -> tuple[Images, ...]:
    """For `Program.symmetries`, given the fields that can affect the rest of the game."""
    setup = symbols.setup
    is_flat = not (setup.hands or setup.other_kinds or setup.traits & ~_TRAITS or setup.has_large_pieces)
    is_plain = (
        setup.board.kind is not SiteKind.Edge and setup.board.wrap is None and len(setup.pieces) < U8.high
    )
    if not (is_flat and is_plain and {field.name for field in live} <= _FIELDS):
        return ()
    proof = _Proof(symbols)
    try:
        for rule in (*symbols.of_type(RuleSet), *filter(None, symbols.piece_moves)):
            proof.follow(rule)
    except _Unproved:
        return ()
    return tuple(sorted(proof.kept))


def _require(condition: bool) -> None:
    if not condition:
        raise _Unproved


def _name(node: Ludeme) -> str:
    return type(node).__name__


def _is_fixed(region: Ludeme) -> bool:
    return all(_name(part) in _FIXED and getattr(part, "kind", None) is None for part in walk(region))


class _Proof:
    def __init__(self, symbols: SymbolTable) -> None:
        self._code, self._board = Code(symbols), symbols.setup.board
        self._code.begin(0)
        self.kept = {images for _, images in symmetries(self._board)[1:]}
        """Those that nothing so far has ruled out."""

    def follow(self, node: Ludeme, is_effect: bool = False) -> None:
        if isinstance(node, Region) and _is_fixed(node):
            self._keep_regions([node.sites(self._code)])
            return
        if isinstance(node, IsConnected):
            self._follow_connection(node)
            return
        _require(_name(node) in _ARGUMENTS)
        allowed, is_effect = _ARGUMENTS[_name(node)], is_effect and not isinstance(node, Condition)
        if is_effect and isinstance(node, Moves):
            _require(_name(node) in _COMMUTING)
        if _name(node) == "SitesOfPlayer":
            for parts in self._named_regions():
                self._keep_regions(parts, as_one=True)
        if "direction" in field_names(type(node)):
            self._keep_direction(_name(node), vars(node)["direction"])
        for name in field_names(type(node)):
            given = getattr(node, name)
            if given is None or (name == "start" and isinstance(node, RuleSet)):
                continue
            takes_site = f"@{name}" in allowed
            _require((takes_site or name in allowed) and not (is_effect and name in ("then", "apply")))
            for part in as_tuple(given):
                if isinstance(part, Number):
                    _require((_name(part) in _SITES) == takes_site)
                if isinstance(part, Ludeme):
                    self.follow(part, is_effect or name == "effect")
                else:
                    _require(not takes_site)

    def _follow_connection(self, node: IsConnected) -> None:
        """It asks only how many regions a chain touches, so they may change places."""
        _require(node.kind is None and node.at is None)
        _require(node.number is None or (isinstance(node.number, Integer) and node.number.value > 0))
        _require(all(_is_fixed(part) for part in as_tuple(node.regions) if isinstance(part, Ludeme)))
        self._named_regions()
        self._keep_direction(_name(node), node.direction)
        for regions in node.choices(self._code):
            self._keep_regions(regions)

    def _named_regions(self) -> list[list[Sites]]:
        items = self._code.symbols.of_type(NamedRegions)
        parts = (part for item in items for part in as_tuple(item.regions) if isinstance(part, Ludeme))
        _require(all(map(_is_fixed, parts)))
        return [item.parts(self._code) for item in items]

    def _keep_regions(self, regions: Sequence[Sites], as_one: bool = False) -> None:
        sets = [frozenset(region.members) for region in regions if isinstance(region, FixedSites)]
        _require(
            len(sets) == len(regions) and all(0 <= site < len(self._board) for each in sets for site in each)
        )
        sets = [frozenset[int]().union(*sets)] if as_one else sets
        self.kept = {
            images
            for images in self.kept
            if Counter(frozenset(images[site] for site in each) for each in sets) == Counter(sets)
        }

    def _keep_direction(self, user: str, given: object) -> None:
        _require(isinstance(given, Direction) or (given is None and user != "Ahead"))
        direction = given if isinstance(given, Direction) else Direction.Adjacent
        self.kept &= self._code.on().derived(_keeping_direction, direction, user == "IsLine", user == "Ahead")


def _keeping_direction(board: Board, direction: Direction, as_lines: bool, in_order: bool) -> set[Images]:
    """The symmetries that take what lies this way from each site to what lies this way from its image."""

    def seen_from(site: int, name: Callable[[int], int]) -> object:
        def named(ray: Iterable[int]) -> tuple[int, ...]:
            return tuple(map(name, ray))

        if as_lines:
            return {tuple(sorted(map(named, line))) for line in halves(board, site, direction)}
        rays = list(map(named, board.radials(site, direction)))
        return rays if in_order else (set(rays), set(named(board.steps(site, direction))))

    seen = [seen_from(site, int) for site in range(len(board))]
    return {
        images
        for _, images in symmetries(board)
        if all(seen_from(site, images.__getitem__) == seen[image] for site, image in enumerate(images))
    }
