"""How a game is to be drawn: the common parts of its `graphics` metadata, and what its rules imply.

Metadata has no bearing on the rules, so whatever is not understood here is passed over.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from engine.appearance import Appearance, Zone
from engine.board.drawing.theme import Style
from engine.machine import FixedSites
from ludemes.errors import LudemeError
from ludemes.library.boards.kinds import BoardItem
from ludemes.library.boards.traditional import MancalaBoard
from ludemes.library.code import Code
from ludemes.library.equipment.maps import MapItem
from ludemes.library.equipment.regions import NamedRegions
from ludemes.library.game import GameRules
from ludemes.library.numbering import build_symbol_table
from ludemes.library.state import votes
from ludemes.library.symbol_table import SymbolTable
from ludemes.syntax.nodes import Braces, Call, Node, Text, Word

_STYLES = {
    "board": Style.FLAT,
    "shogi": Style.FLAT,
    "tafl": Style.FLAT,
    "connectivegoal": Style.FLAT,
    "chess": Style.CHEQUERED,
    "go": Style.WOOD,
    "xiangqi": Style.WOOD,
    "graph": Style.PAPER,
    "penandpaper": Style.PAPER,
    "mancala": Style.PITS,
    "backgammon": Style.POINTS,
    "table": Style.POINTS,
}
_HUES = {
    "white": "#ffffff", "black": "#222222", "grey": "#969696", "red": "#cf3526", "green": "#1f9450",
    "blue": "#1f6fd0", "yellow": "#f5dc32", "orange": "#f08c1e", "pink": "#f08cc3", "purple": "#8040b0",
    "brown": "#8a5a2b", "cyan": "#32c8dc", "magenta": "#d23cc8", "turquoise": "#3cc8b4", "cream": "#fff4d6",
    "gold": "#d9ac32", "silver": "#c4c4c8", "bronze": "#b9793a", "tan": "#d2b48c",
}  # fmt: skip
_TINTS = {"verylight": 0.75, "light": 0.5, "": 0.0, "dark": -0.4, "verydark": -0.65}
"""How far a hue is mixed with white, or with black."""


def appearance_of(rules: GameRules, metadata: Call | None) -> Appearance:
    symbols = build_symbol_table(rules)
    players = symbols.setup.players
    sown = any(isinstance(node, MancalaBoard) or node.form == "sow" for node in symbols.ludemes)
    style, lines = Style.PITS if sown else Style.PLAIN, None
    owner_numbers = {"Neutral": 0, "Shared": players + 1} | {f"P{n}": n for n in range(1, players + 1)}
    owners: dict[int, str] = {}
    phases: dict[int, str] = {}
    for item in _graphics(metadata):
        words = [part.text for part in item.arguments if isinstance(part, Word)]
        match item.head, words, _colour(item.arguments):
            case "board", ["Style", name], _:
                style = _STYLES.get(name.lower(), style)
            case "board", ["Checkered"] | ["Checkered", "True"], _:
                style = Style.CHEQUERED
            case "board", ["Colour", "InnerEdges"], str(colour):
                lines = colour
            case "board", ["Colour", part], str(colour) if re.fullmatch(r"Phase[0-5]", part):
                phases[int(part[-1])] = colour
            case "player", ["Colour", role], str(colour) if role in owner_numbers:
                owners[owner_numbers[role]] = colour
    board = symbols.setup.board
    if (
        symbols.setup.stacks
        and not sown
        and len({board.position(site)[1] for site in range(len(board))}) == 1
    ):
        style = Style.COLUMNS
    code = Code(symbols)
    code.begin(0)
    zones = _zones(code)
    return Appearance(
        style,
        owners,
        phases,
        lines,
        zones,
        _routes(symbols),
        tuple(votes.move_names(symbols.ludemes)),
        _stores(code, zones) if sown else (),
    )


def _stores(code: Code, zones: Sequence[Zone]) -> tuple[Zone, ...]:
    """The first map that gives each player a pit of their own, outside the regions that players sow from."""
    players, owned = (
        range(1, code.setup.shared),
        {site for zone in zones if zone.owner for site in zone.sites},
    )
    for item in code.symbols.of_type(MapItem):
        with suppress(LudemeError):
            entries = item.entries(code)
            pits = {site for site in entries.values() if 0 <= site < len(code.setup.board)} - owned
            if entries.keys() == set(players) and len(pits) == len(players):
                return tuple(Zone("store", player, (entries[player],)) for player in players)
    return ()


def _routes(symbols: SymbolTable) -> tuple[tuple[int, ...], ...]:
    tracks = symbols.of_type(BoardItem)[0].tracks()
    return tuple((*t.sites, *t.sites[: t.looped]) for t in tracks if t.directed or t.looped)


def _graphics(metadata: Call | None) -> Iterator[Call]:
    for section in _calls(metadata.arguments if metadata else ()):
        if section.head == "graphics":
            yield from _calls(section.arguments)


def _calls(nodes: Sequence[Node]) -> Iterator[Call]:
    for node in nodes:
        if isinstance(node, Braces):
            yield from _calls(node.items)
        elif isinstance(node, Call):
            yield node


def _colour(arguments: Sequence[Node]) -> str | None:
    """`(colour Red)`, `(colour "#a0522d")` or `(colour 160 82 45)`. One that is transparent counts as none."""
    given = next((call.arguments for call in _calls(arguments) if call.head == "colour"), ())
    parts = [part.text.lower() for part in given if isinstance(part, Word | Text)]
    if len(parts) in (3, 4) and all(re.fullmatch(r"[0-9]{1,3}", part) and int(part) < 256 for part in parts):
        return None if parts[3:] == ["0"] else "#" + bytes(map(int, parts[:3])).hex()
    if len(parts) != 1:
        return None
    if re.fullmatch(r"#[0-9a-f]{6}", parts[0]):
        return parts[0]
    for prefix, tint in _TINTS.items():
        if parts[0].startswith(prefix) and (hue := _HUES.get(parts[0].removeprefix(prefix))):
            mixed = (level * (1 - abs(tint)) + 255 * max(tint, 0) for level in bytes.fromhex(hue[1:]))
            return "#" + bytes(map(round, mixed)).hex()
    return None


def _zones(code: Code) -> tuple[Zone, ...]:
    """The regions of the equipment that are the same in every position."""
    zones, board = [], code.setup.board
    for item in code.symbols.of_type(NamedRegions):
        # A region that no rule uses has not been compiled before, and may be faulty.
        with suppress(LudemeError):
            parts = item.parts(code)
            fixed = [part.members for part in parts if isinstance(part, FixedSites)]
            sites = sorted({site for members in fixed for site in members if 0 <= site < len(board)})
            if sites and len(fixed) == len(parts):
                owner = item.owner_number(code)
                zones.append(Zone(item.name or "", owner, tuple(sites)))
    return tuple(zones)
