"""Carrying a game's tracks to another board, with the sites, maps and distances that depend on them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from random import Random
from typing import TypeAlias, TypeVar, cast

from engine.board import BoardError
from engine.board.tracks import END
from ludemes.catalogue import Ludeme, Sort, Value, children, replace_at, signature, with_fields
from ludemes.catalogue.signatures import ListShape, Shape
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Condition, Number
from ludemes.library.boards import BoardItem
from ludemes.library.boards.board import Beyond, Track
from ludemes.library.equipment.maps import Pair
from ludemes.library.game import GameRules
from ludemes.library.numbers.maps import MapEntry
from ludemes.variation import game_parts, routes
from ludemes.variation.geometry import geometry_of, same_place
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.symmetry import owner_of
from ludemes.variation.values import parts, rewrite_inside, whole_number, with_token

L = TypeVar("L", bound=Ludeme)
Move: TypeAlias = Callable[[Sequence[int], int | None], list[int]]
"""Gives the sites that stand for some of the old board's, in a rule about a player or about none."""


def tracks_of(board: BoardItem) -> tuple[Track, ...]:
    return as_tuple(getattr(board, "routes", None))


def sites_of(track: Track, board: BoardItem) -> list[int]:
    try:
        return list(track.laid_on(board.build()).sites)
    except BoardError as error:
        raise Refused(Reason.BAD_BOARD, str(error)) from None


def along(track: Track, sites: Sequence[int]) -> Track:
    return with_fields(track, route=tuple(Beyond.End if site == END else site for site in sites))


def with_tracks(board: BoardItem, tracks: Sequence[Track]) -> BoardItem:
    return with_fields(board, routes=tracks[0] if len(tracks) == 1 else tuple(tracks) or None)


def follow(rules: GameRules, new: BoardItem, rng: Random) -> GameRules:
    """The game on a new board. Its tracks stretch if they can, and else are laid afresh."""
    old, new = game_parts.board(rules), with_tracks(new, ())
    if routes.is_grid(old) and routes.is_grid(new) and len(routes.stores(old)) == len(routes.stores(new)):
        stretch = stretching(old, new)
        before = [sites_of(track, old) for track in tracks_of(old)]
        after = [stretch(sites, None) for sites in before]
        if _covers(after, new) or not _covers(before, old):
            return moved(rules, with_tracks(new, list(map(along, tracks_of(old), after))), stretch)
    return lay_afresh(rules, new, rng)


def _covers(ways: list[list[int]], board: BoardItem) -> bool:
    return {site for row in routes.lines(board) for site in row} <= {site for way in ways for site in way}


def stretching(old: BoardItem, new: BoardItem) -> Move:
    """Between two grids. A site keeps its distance from the nearer edges, and neighbours stay joined."""
    before, after = routes.lines(old), routes.lines(new)
    cells = {site: (row, column) for row, line in enumerate(before) for column, site in enumerate(line)}
    stores = dict(zip(routes.stores(old), routes.stores(new), strict=False))

    def cell(site: int) -> tuple[int, int]:
        row, column = cells[site]
        return same_place(row, len(before), len(after)), same_place(column, len(before[0]), len(after[0]))

    def stretch(sites: Sequence[int], _: int | None) -> list[int]:
        found = []
        for last, site in pairwise([END, *sites]):
            if site not in cells:
                found.append(stores.get(site, _beyond(site, old, new)))
                continue
            row, column = goal = cell(site)
            if last in cells and sum(abs(a - b) for a, b in zip(cells[last], cells[site], strict=True)) == 1:
                row, column = cell(last)
            found.append(after[row][column])
            while (row, column) != goal:
                row, column = row + _sign(goal[0] - row), column + _sign(goal[1] - column)
                found.append(after[row][column])
        return [site for site, _ in groupby(found)]

    return stretch


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _beyond(site: int, old: BoardItem, new: BoardItem) -> int:
    """Hands follow the board's sites."""
    return site if site < 0 else site - geometry_of(old).size + geometry_of(new).size


def lay_afresh(rules: GameRules, new: BoardItem, rng: Random) -> GameRules:
    """Each track takes a new way through the board. A site that the rules name keeps its place along its track."""
    old, new = game_parts.board(rules), with_tracks(new, ())
    if routes.stores(old) or routes.stores(new) or not (ways := routes.ways_through(new)):
        raise Refused(Reason.OFF_THE_BOARD, "the tracks have no way through this board")
    way, size = rng.choice(ways), geometry_of(old).size
    turned = [geometry_of(new).opposite(site) for site in way]
    other = rng.choice([way, way[::-1], *([turned] if len(set(turned)) == len(way) else [])])
    laid: list[Track] = []
    places: dict[int | None, dict[int, int]] = {None: {}}
    for number, track in enumerate(tracks_of(old)):
        sites, path = sites_of(track, old), other if number % 2 else way
        on_board = [site for site in sites if 0 <= site < size]
        if not on_board:
            raise Refused(Reason.OFF_THE_BOARD, "a track has no site on the board")
        first, last = ([_beyond(site, old, new)] * (site not in on_board) for site in (sites[0], sites[-1]))
        laid.append(along(track, [*first, *path, *last]))
        own = {site: path[same_place(at, len(on_board), len(path))] for at, site in enumerate(on_board)}
        places.setdefault(owner_of(track), own)
        places[None] = own | places[None]

    def move(sites: Sequence[int], player: int | None) -> list[int]:
        known = places[None] | places.get(player, {})
        if any(0 <= site < size and site not in known for site in sites):
            raise Refused(Reason.OFF_THE_BOARD, "a site that is on no track")
        return [known.get(site, _beyond(site, old, new)) for site in sites]

    return moved(rules, with_tracks(new, laid), move)


def moved(rules: GameRules, new: BoardItem, move: Move) -> GameRules:
    """The game on a board whose tracks are laid, with every site that it names moved."""
    old = game_parts.board(rules)
    mover = _SiteMover(rules, new, move)
    items = tuple(new if item is old else mover.rewritten(item) for item in game_parts.equipment(rules))
    starts = tuple(map(mover.rewritten, game_parts.start_rules(rules)))
    rest = rewrite_inside(replace_at(rules, ("rules", "start"), None).rules, mover.changer(None))
    return game_parts.with_start_rules(
        game_parts.with_equipment(with_fields(rules, rules=rest), items), starts
    )


class _SiteMover:
    def __init__(self, rules: GameRules, new: BoardItem, move: Move) -> None:
        old, self._move = game_parts.board(rules), move
        self._labels = geometry_of(old).labels, geometry_of(new).labels
        self._widths = len(routes.lines(old)[0]), len(routes.lines(new)[0])
        entries = [(value, shape) for value, shape in parts(rules) if isinstance(value, MapEntry)]
        # A map's numbers are sites if it is read for one, or by one.
        self._site_fields = ["value"] * any(shape.sort is Sort.SITE for _, shape in entries)
        self._site_fields += ["key"] * any(_is_site(entry.key) for entry, _ in entries)

    def rewritten(self, node: L) -> L:
        player = owner_of(node)
        return cast(L, self._own_sites(rewrite_inside(node, self.changer(player)), player))

    def changer(self, player: int | None) -> Callable[[Value, Shape], Value]:
        def change(value: Value, _: Shape) -> Value:
            if isinstance(value, Pair):
                return self._with_sites(value, self._site_fields, owner_of(value))
            if not isinstance(value, Ludeme) or not value.form:
                return value
            return self._own_sites(value, player)

        return change

    def _own_sites(self, node: Ludeme, player: int | None) -> Ludeme:
        names = [slot.name for slot in signature(type(node)).slots if _names_sites(slot.shapes)]
        if any(map(_is_site, children(node))):
            operands = [slot.name for slot in signature(type(node)).slots if not slot.label]
            if node.form in ("+", "-"):
                return self._across(node, operands)
            if isinstance(node, Condition) and node.form in ("=", "!="):
                names = operands
        return self._with_sites(node, names, player)

    def _across(self, node: Ludeme, operands: list[str]) -> Ludeme:
        """A site plus the length of a row is the one above it."""
        old, new = self._widths
        steps = {name: value for name in operands if whole_number(value := getattr(node, name)) == old}
        return with_fields(node, **{name: with_token(value, new) for name, value in steps.items()})

    def _with_sites(self, node: Ludeme, names: Sequence[str], player: int | None) -> Ludeme:
        changes: dict[str, Value] = {}
        for name in names:
            value = getattr(node, name)
            given: tuple[Value, ...] = as_tuple(value)
            sites = [self._site(each) for each in given]
            if given and None not in sites:
                found = dict.fromkeys(self._move(cast(list[int], sites), player))
                is_label = isinstance(given[0], str)
                new = tuple(self._labels[1][s] if is_label else with_token(given[0], s) for s in found)
                changes[name] = new if isinstance(value, tuple) else new[0]
        return with_fields(node, **changes) if changes else node

    def _site(self, value: Value) -> int | None:
        if isinstance(value, str):
            return self._labels[0].index(value) if value in self._labels[0] else None
        return whole_number(value)


def _is_site(value: Value) -> bool:
    return isinstance(value, Number) and value.sort is Sort.SITE


def _names_sites(shapes: Sequence[Shape]) -> bool:
    return any(
        shape.sort in (Sort.SITE, Sort.COORDINATE)
        or (isinstance(shape, ListShape) and _names_sites(shape.items))
        for shape in shapes
    )
