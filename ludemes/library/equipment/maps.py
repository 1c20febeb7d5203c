"""Tables that lead from one number to another."""

from __future__ import annotations

from enum import auto
from typing import Annotated

from engine.board import Board
from engine.machine import OFF
from ludemes.catalogue.declaration import Fixed, Offers, Sort, Symbol, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import series
from ludemes.library.base import Item, Number, Rule
from ludemes.library.code import Code
from ludemes.library.labels import site_labelled
from ludemes.library.roles import Role, player_number


class Landmark(Symbol):
    """The first site of a part of the board."""

    BottomSite = auto()
    CentreSite = auto()
    FirstSite = auto()
    LastSite = auto()
    LeftSite = auto()
    RightSite = auto()
    Topsite = auto()

    def site(self, board: Board) -> int:
        if self in (Landmark.FirstSite, Landmark.LastSite):
            return 0 if self is Landmark.FirstSite else len(board) - 1
        return next(iter(board.region(self[: -len("Site")])), OFF)


@ludeme("pair")
class Pair(Rule):
    """A key and its value. A string is a site's label or, as a value, a piece's name."""

    key: Number | Role | str
    value: Number | Role | Landmark | str

    weight = 0
    english = "{key} gives {value}"

    def validate(self) -> None:
        if isinstance(self.key, Role):
            return
        if not isinstance(self.value, (Role, str) if isinstance(self.key, str) else (Number, str)):
            remedy = "pair a role with anything, a number with a number or a string, or a label with a string or a role"
            raise self.error("this key cannot have that kind of value", remedy)

    def numbers(self, code: Code) -> tuple[int, int]:
        return self._number(code, self.key), self._number(code, self.value)

    def _number(self, code: Code, given: Number | Role | Landmark | str) -> int:
        board = code.setup.board
        if isinstance(given, Landmark):
            return given.site(board)
        if isinstance(given, Number | Role):
            with code.aside(), code.with_registers({}):
                number = player_number(code, given).constant
            if number is None:
                raise self.unsupported("a number that depends on the position")
            return number
        site, names = site_labelled(board, given), [piece.name for piece in code.setup.pieces]
        if site is not None:
            return site
        if given is self.value and given in names[1:]:
            return names.index(given, 1)
        self.warn(code, f'"{given}" names nothing, so its (pair ...) is left out')
        return OFF


class MapItem(Item):
    """A map, however it is written."""

    name: str | None

    weight = 0

    def listed(self) -> tuple[Pair, ...]:
        raise NotImplementedError

    def entries(self, code: Code) -> dict[int, int]:
        """A later pair overrules an earlier one, and a pair with `Off` in it is left out."""
        if self not in code.notes:
            with code.symbols.expanding(self, "this map is defined in terms of itself"):
                code.notes[self] = [pair.numbers(code) for pair in self.listed()]
        return dict(pair for pair in code.notes[self] if OFF not in pair)

    def in_english(self, say: Narrator) -> str:
        name = "" if self.name is None else f" {say.quoted(self.name)}"
        return f"in the table{name}, {series(map(say, self.listed()))}"


@ludeme("map")
class MapOfPairs(MapItem):
    """Pairs for `(mapEntry ...)` to look up."""

    name: Annotated[Fixed[str | None], Offers(Sort.MAP_NAME)] = None
    pairs: Fixed[tuple[Pair, ...]]

    def listed(self) -> tuple[Pair, ...]:
        return self.pairs


@ludeme("map")
class MapOfLists(MapItem):
    """Keys, and their values in the same order, for `(mapEntry ...)` to look up."""

    name: Annotated[Fixed[str | None], Offers(Sort.MAP_NAME)] = None
    keys: Fixed[tuple[Number, ...]]
    values: Fixed[tuple[Number, ...]]

    def validate(self) -> None:
        if len(self.keys) != len(self.values):
            message = f"this map has {len(self.keys)} keys and {len(self.values)} values"
            raise self.error(message, "give it one value for each key")

    def listed(self) -> tuple[Pair, ...]:
        pairs = zip(self.keys, self.values, strict=True)
        return tuple(Pair(key=key, value=value, place=self.place) for key, value in pairs)
