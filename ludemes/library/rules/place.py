"""Start rules that put pieces on sites, one kind to a site."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Annotated, ClassVar

from engine.machine import Landing, Trait, note_setup
from engine.machine.pieces.actions import add_piece
from engine.machine.state.fields import ATTRIBUTES
from engine.machine.state.setup import Hand
from engine.wasm import Int, Value, as_value
from ludemes.catalogue.declaration import Feature, Fixed, Kept, Named, Typical, Wants, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, counted, series
from ludemes.errors import did_you_mean
from ludemes.library.arguments import number_or
from ludemes.library.base import Coordinate, Kind, Number, PieceName, Region, Site
from ludemes.library.code import Code
from ludemes.library.labels import no_such_site, site_labelled
from ludemes.library.literals import Integer
from ludemes.library.numbers.pieces import attribute_given
from ludemes.library.roles import Role, player_number
from ludemes.library.rules.start import StartRule

Attribute = Named[Fixed[Number | None]]
HandName = Annotated[Fixed[str | None], Wants(Feature.HANDS)]
Placer = Callable[[Int, Int], None]
"""Puts a piece, given second, on a site."""


class Placement(StartRule):
    """Puts pieces out, with the `state`, `rotation` and `value` of those subclasses that have such fields."""

    kind: Kind

    offers: ClassVar[tuple[Feature, ...]] = (Feature.PIECES,)

    def pieces_expected(self, code: Code) -> int:
        return 1

    def placer(self, code: Code, count: Int = 1) -> Placer:
        """Works the attributes out once, before any piece is put."""
        given = [attribute_given(code, field, getattr(self, field.name, None)) for field in ATTRIBUTES]
        if code.setup.stacks and as_value(count).constant != 1:
            self.warn(code, "in a game with stacks, (place ...) puts one piece whatever its count")
            count = 1

        def put(site: Int, what: Int) -> None:
            view, site = code.on(self.kind), code.let(site)
            code.fail_if((site >= 0) & ~view.exists(site), "a piece is placed on a site that does not exist")
            add_piece.now(code, view.slot(site), what, count, *given, landing=Landing.LIKE)
            note_setup.now(code, site)

        return put

    def fill(
        self,
        code: Code,
        put: Callable[[Int], None],
        sites: Iterable[Number] | None,
        region: Region | None,
        coordinates: Iterable[str] | None,
    ) -> None:
        """Goes through the last of the three that is given."""
        if sum(part is not None for part in (sites, region, coordinates)) != 1:
            self.warn(code, f"({self.form} ...) should have one list of sites, or one region")
        if coordinates is not None:
            board = code.on(self.kind).board
            for coordinate in coordinates:
                if (found := site_labelled(board, coordinate)) is None:
                    self.warn(code, no_such_site(board, coordinate, ", so nothing is placed there"))
                else:
                    put(found)
        elif region is not None:
            with region.sites(code).frozen().each() as site:
                put(site)
        else:
            for number in sites or ():
                put(number.emit(code))

    def one_site(self, code: Code, site: Number | None, coordinate: str | None) -> Value | None:
        if coordinate is not None:
            if site is not None:
                self.warn(code, f"with `coord:`, ({self.form} ...) makes no use of its site")
            found = site_labelled(code.on(self.kind).board, coordinate)
            if found is None:
                raise self.error(no_such_site(code.on(self.kind).board, coordinate))
            return as_value(found)
        if site is None:
            self.warn(code, f"({self.form} ...) names no site, so it places nothing")
            return None
        return code.let(site.emit(code))

    def piece_number(self, code: Code, name: str) -> int:
        names = [piece.name for piece in code.setup.pieces]
        if name not in names[1:]:
            remedy = did_you_mean(name, names[1:]) or f"the pieces are {', '.join(names[1:])}"
            raise self.error(f'there is no piece called "{name}"', remedy)
        return max(number for number, known in enumerate(names) if known == name)  # The last, as in Ludii.

    def hand(self, code: Code, name: str) -> Hand:
        hands = {hand.name: hand for hand in code.setup.hands}
        if name not in hands:
            remedy = did_you_mean(name, hands) or "add (hand Each) to the equipment"
            raise self.error(f'there is no hand called "{name}"', remedy)
        return hands[name]

    def attributes(self, say: Narrator) -> str:
        given = ((name, getattr(self, name, None)) for name in ("state", "rotation", "value"))
        marks = [f"{name} {say.number(amount)}" for name, amount in given if amount is not None]
        return f", with {series(marks)}" if marks else ""

    @staticmethod
    def pieces_in_english(say: Narrator, name: str, count: Number | None) -> str:
        noun = say.piece_noun(name)
        return an(noun) if count is None or say.reads(count, "1") else counted(say.number(count), noun)

    @staticmethod
    def onto(
        say: Narrator, where: Number | Region | str | tuple[Number, ...] | tuple[str, ...] | None
    ) -> str:
        if where is None:
            return "nowhere"
        place = say.exactly(where)
        return f"{'in' if place.endswith('hand') else 'on'} {place}"


@ludeme("place")
class PlaceMany(Placement):
    """Puts a piece on each of some sites."""

    piece: Fixed[PieceName]
    kind: Kind = None
    sites: tuple[Site, ...] | None = None
    region: Region | None = None
    coordinates: tuple[Coordinate, ...] | None = None
    counts: Named[Fixed[tuple[Number, ...] | None]] = None
    state: Attribute = None
    rotation: Attribute = None
    value: Attribute = None

    one_of = (("sites", "region", "coordinates"),)
    idioms = (
        '(place "Disc1" (sites Bottom))',
        '(place "Disc1" (expand (sites Bottom)))',
        '(place "Dot0" (sites Centre))',
        '(place "Dot0" (sites Corners))',
    )

    def traits(self) -> Trait:
        return _counted(self.counts[0] if self.counts else None)

    def pieces_expected(self, code: Code) -> int:
        sites = len(code.setup.board) if self.region is not None else len(self.sites or ()) or 1
        return sites * number_or(code, self.counts[0] if self.counts else None, 1).high

    def set_up(self, code: Code) -> None:
        what, counts = self.piece_number(code, self.piece), self.counts or (None,)
        if len(set(counts)) > 1:
            self.warn(code, "(place ...) gives every site the first of its `counts`")
        put = self.placer(code, number_or(code, counts[0], 1))
        self.fill(code, lambda site: put(site, what), self.sites, self.region, self.coordinates)

    def in_english(self, say: Narrator) -> str:
        pieces = self.pieces_in_english(say, self.piece, self.counts[0] if self.counts else None)
        where = self.onto(say, self.coordinates or self.region or self.sites)
        return f"put {pieces} {where}{self.attributes(say)}"


@ludeme("place")
class PlaceOne(Placement):
    """Puts a piece, or `count` of them, on one site. A kind of piece and "Hand" supplies each player's hand."""

    piece: Fixed[PieceName]
    container: HandName = None
    kind: Kind = None
    site: Kept[Site | None] = None
    coord: Named[Kept[Coordinate | None]] = None
    count: Named[Kept[Annotated[Number, Typical(3, 9)] | None]] = None
    state: Attribute = None
    rotation: Attribute = None
    value: Attribute = None

    weight = 0

    def traits(self) -> Trait:
        return _counted(self.count)

    def pieces_expected(self, code: Code) -> int:
        return number_or(code, self.count, 1).high

    def set_up(self, code: Code) -> None:
        put = self.placer(code, number_or(code, self.count, 1))
        if self.container == "Hand" and not any(character.isdigit() for character in self.piece):
            self._supply_hands(code, put)
            return
        what = self.piece_number(code, self.piece)
        if self.container not in (None, "Board"):
            self._supply_hand(code, put, self.hand(code, self.container), what)
        elif (site := self.one_site(code, self.site, self.coord)) is not None:
            put(site, what)

    def _supply_hand(self, code: Code, put: Placer, hand: Hand, what: int) -> None:
        # Ludii takes the hand's own number for the piece's.
        taken = 1 + code.setup.hands.index(hand)
        if taken != what:
            mistake = f'puts piece number {taken} there, not "{self.piece}"'
            self.warn(code, f'placing in "{hand.name}" by name {mistake}')
        if taken >= len(code.setup.pieces):
            remedy = "use (handSite ...) instead"
            raise self.error(f'Ludii cannot place "{self.piece}" in "{hand.name}"', remedy)
        put(hand.sites.start, taken)

    def _supply_hands(self, code: Code, put: Placer) -> None:
        view = code.on()
        for player in range(1, code.setup.shared):
            what = self.piece_number(code, f"{self.piece}{player}")
            site = code.variable(self.hand(code, f"Hand{player}").sites.start)
            with code.loop() as free:
                free.go_unless(view.count(site))
                site.add()
            put(site, what)

    def in_english(self, say: Narrator) -> str:
        pieces = self.pieces_in_english(say, self.piece, self.count)
        if self.container == "Hand" and not any(character.isdigit() for character in self.piece):
            return f"each player takes {pieces} of their own into their hand{self.attributes(say)}"
        if self.container not in (None, "Board"):
            return f"put {pieces} in {say.container(self.container)}{self.attributes(say)}"
        return f"put {pieces} {self.onto(say, self.coord or self.site)}{self.attributes(say)}"


class OwnersPlacement(Placement):
    """Puts out the piece whose number is a player's, or the first that is neutral or shared."""

    who: Role

    weight = 0

    def piece(self, code: Code) -> Value:
        """Not positive if there is none."""
        setup = code.setup
        what = code.let(player_number(code, self.who))
        if self.who in (Role.Neutral, Role.Shared, Role.All):
            owned = (at for at, piece in enumerate(setup.pieces) if at and piece.owner == what.constant)
            what = as_value(next(owned, what))
        what = code.let(what * what.indexes(len(setup.pieces)))
        if what.high < 1:
            self.warn(code, f"{self.who} has no piece, so nothing is placed")
        return what.assume(0, len(setup.pieces) - 1)


@ludeme("set")
class SetSites(OwnersPlacement):
    """Puts an owner's piece on each of some sites."""

    who: Fixed[Role]
    kind: Kind = None
    sites: tuple[Site, ...] | None = None
    region: Region | None = None
    coordinates: tuple[Coordinate, ...] | None = None

    one_of = (("sites", "region", "coordinates"),)

    def pieces_expected(self, code: Code) -> int:
        return (len(self.sites or ()) or 1) if self.region is None else self.region.sites(code).count().high

    def set_up(self, code: Code) -> None:
        what, put = self.piece(code), self.placer(code)
        with code.when(what > 0):
            self.fill(code, lambda site: put(site, what), self.sites, self.region, self.coordinates)

    def in_english(self, say: Narrator) -> str:
        return f"put {an(say.owned('piece', self.who))} {self.onto(say, self.coordinates or self.region or self.sites)}"


@ludeme("set")
class SetSite(OwnersPlacement):
    """Puts an owner's piece on one site."""

    who: Fixed[Role]
    kind: Kind = None
    site: Kept[Site | None] = None
    coord: Named[Kept[Coordinate | None]] = None

    def set_up(self, code: Code) -> None:
        what, site = self.piece(code), self.one_site(code, self.site, self.coord)
        if site is not None:
            with code.when(what > 0):
                self.placer(code)(site, what)

    def in_english(self, say: Narrator) -> str:
        return f"put {an(say.owned('piece', self.who))} {self.onto(say, self.coord or self.site)}"


def _counted(count: Number | None) -> Trait:
    single = count is None or (isinstance(count, Integer) and count.value <= 1)
    return Trait.NONE if single else Trait.COUNTS
