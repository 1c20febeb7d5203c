"""What the rules mark on a board: zones such as a player's sides or home, and the way that tracks run."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from engine.appearance import Appearance, Zone
from engine.board import SiteKind
from engine.board.drawing import svg
from engine.board.drawing.scene import PITCH, Scene
from engine.board.drawing.svg import Spot
from engine.board.drawing.theme import INK, Style
from engine.drawing.slot_layout import SlotLayout
from engine.drawing.tokens import RADIUS, Tokens

_SIGNS = (
    "M0-17l4 13 13 4-13 4-4 13-4-13-13-4 13-4z",
    "M0-16l16 16-16 16-16-16zM0-10l-10 10 10 10 10-10z",
    "M-13-13h26v26h-26zM-9-9v18h18v-18z",
    "M0-16l15 27h-30zM0-8l-8 15h16z",
)
_KEY_ROW, _KEY_SIZE, _LONGEST_NAME = 0.45 * PITCH, 11, 24
_LONGEST_STEP = 1.6 * PITCH


class Zones:
    """Only the smaller ones are marked, since a mark on most of a board tells nothing."""

    def __init__(
        self, scene: Scene, layout: SlotLayout, tokens: Tokens, appearance: Appearance, players: int
    ) -> None:
        zones = appearance.zones
        self._scene, self._places, self._tokens, self._zones = scene, layout.places, tokens, zones
        self._marks: list[str] = []
        self._key: list[tuple[str, str]] = []
        small = [zone for zone in zones if len(zone.sites) <= len(scene.board) / 2]
        small = small * (scene.theme.style is not Style.POINTS)
        for owner in range(1, players + 1):
            # Of several named zones, none can be taken for the one that matters.
            owned = [zone for zone in zones if zone.owner == owner]
            owned = [zone for zone in owned if not zone.name] or owned
            if len(owned) == 1 and owned[0] in small:
                self._mark_owned(owned[0])
        for store in appearance.stores:
            self._mark_store(store)
        named = [zone for zone in small if zone.name and not 0 < zone.owner <= players]
        if len(named) <= len(_SIGNS) and scene.theme.style is not Style.PITS:
            for zone, sign in zip(named, _SIGNS, strict=False):
                self._mark_named(zone, sign)
        left, top, right, bottom = layout.frame
        self.frame = left, top, right, bottom + self._lay_key(left + 0.3 * PITCH, right, bottom)
        self.layer = svg.group(self._marks, class_="zones")

    def _mark_owned(self, zone: Zone) -> None:
        token = self._tokens.owner(zone.owner)
        if border := self._border(zone):
            coats = [svg.path(border, **coat) for coat in self._tokens.stroke(zone.owner)]
            self._marks.append(svg.group(coats, fill="none"))
        else:
            # Each player has a corner of the site, so that marks show beside a piece and beside each other.
            across, down = ((-1, 1), (-1, -1), (1, -1), (1, 1))[(zone.owner - 1) % 4]
            for place in (self._places[site] for site in zone.sites):
                (x, y), reach = place.spot, 0.85 * place.radius
                self._marks.append(_at((x + across * reach, y + down * reach), 0.2 * place.radius, token))
        self._key.append((token, f"Player {zone.owner}'s {zone.name or 'region'}"))

    def _mark_store(self, store: Zone) -> None:
        """The owner's token lies at the end of the store that is on the owner's side."""
        place, token = self._places[store.sites[0]], self._tokens.owner(store.owner)
        x, y = place.spot
        self._marks.append(
            _at((x, y + (1.45 if store.owner == 1 else -1.45) * place.radius), 0.4 * place.radius, token)
        )

    def _mark_named(self, zone: Zone, sign: str) -> None:
        def drawn(ink: str) -> str:
            return svg.path(sign, fill=ink, fill_opacity=0.45, fill_rule="evenodd")

        mark = drawn(self._scene.theme.ink())
        self._marks += [_at(self._places[site].spot, self._places[site].radius, mark) for site in zone.sites]
        self._key.append((drawn(INK), zone.name))

    def _border(self, zone: Zone) -> str:
        """The board's rim along a zone, if all its sites are cells that lie on it."""
        scene, graph = self._scene, self._scene.graph
        if scene.board.kind is not SiteKind.Cell or scene.theme.style is Style.PITS:
            return ""
        borders = [list(graph.border(corners)) for corners in graph.cells]
        uses = Counter(edge for border in borders for edge in border)
        rims = {cell: [edge for edge in borders[cell] if uses[edge] == 1] for cell in zone.sites}
        if not all(rims.values()):
            return ""
        cells, middles = scene.spots(SiteKind.Cell), scene.spots(SiteKind.Edge)
        facings = {
            edge: (round(middles[edge][0] - cells[cell][0]), round(middles[edge][1] - cells[cell][1]))
            for cell, rim in rims.items()
            for edge in self._own(rim, cell, zone)
        }
        # A straight side stops at the board's corners, and does not turn them.
        alike = Counter(facings.values())
        edges = [edge for edge, facing in facings.items() if alike[facing] > 2] or list(facings)
        return "".join(svg.through(scene.edges[edge]) for edge in edges)

    def _own(self, rim: list[int], cell: int, zone: Zone) -> list[int]:
        """A corner may belong to two zones. Each takes the edges that are nearer to its other sites."""
        scene = self._scene
        rivals = [other for other in self._zones if other.owner != zone.owner and cell in other.sites]
        cells, middles = scene.spots(SiteKind.Cell), scene.spots(SiteKind.Edge)

        def gap(edge: int, to: Zone) -> float:
            return min((round(math.dist(middles[edge], cells[s])) for s in to.sites if s != cell), default=0)

        return [edge for edge in rim if all(gap(edge, zone) <= gap(edge, rival) for rival in rivals)]

    def _lay_key(self, left: float, right: float, top: float) -> float:
        """Gives its height."""
        x, rows = left, int(bool(self._key))
        for sign, name in self._key:
            name = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
            width = 26 + 0.55 * _KEY_SIZE * len(name)
            if x > left and x + width > right:
                x, rows = left, rows + 1
            y = top + (rows - 0.6) * _KEY_ROW
            words = svg.text(name, (x + 16, y), _KEY_SIZE, fill=INK, text_anchor="start")
            self._marks += [_at((x + 6, y), 6, sign), words]
            x += width
        return rows * _KEY_ROW


def route_arrows(scene: Scene, routes: Sequence[Sequence[int]]) -> str:
    """Only between neighbours, and only where every track that joins them runs the same way."""
    spots = scene.spots(scene.board.kind)
    steps = {step for route in routes for step in pairwise(route)}
    arrows = []
    for source, target in sorted(steps):
        if (target, source) in steps or not (0 <= source < len(spots) and 0 <= target < len(spots)):
            continue
        start, end = complex(*spots[source]), complex(*spots[target])
        if 0 < math.dist(spots[source], spots[target]) <= _LONGEST_STEP:
            middle, way = (start + end) / 2, (end - start) / abs(end - start)
            corners = (middle + way * corner for corner in (-2.4 - 3j, 2.6, -2.4 + 3j))
            arrows.append(svg.around((corner.real, corner.imag) for corner in corners))
    if not arrows or scene.theme.style is Style.POINTS:
        return ""
    return svg.element("path", class_="routes", d="".join(arrows), fill=scene.theme.ink())


def _at(spot: Spot, radius: float, shape: str) -> str:
    return svg.group([shape], transform=f"translate({svg.pair(spot)}) scale({radius / RADIUS:.3g})")
