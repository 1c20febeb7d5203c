"""Setting up the start position."""

from __future__ import annotations

from typing import Annotated

from engine.machine.fields import SCORE
from engine.machine.pieces import add_piece
from engine.machine.setup import OFF, Hand, Trait
from engine.machine.turn import note_setup
from engine.wasm import Value, as_value
from ludemes.catalogue.declaration import Feature, Fixed, Kept, Named, Typical, ludeme
from ludemes.errors import did_you_mean
from ludemes.library.code import Code
from ludemes.library.kinds import Coordinate, Kind, Number, PieceName, Region, Rule, Site, as_tuple, number_or
from ludemes.library.literals import Integer
from ludemes.library.numbers.state import piece_state
from ludemes.library.roles import Role, each_named_player


class StartRule(Rule):
    """One step of setting up."""

    def set_up(self, code: Code) -> None:
        raise NotImplementedError


@ludeme("start")
class Start(Rule):
    """The steps that set the game up, in order."""

    rules: tuple[StartRule, ...] | StartRule

    def set_up(self, code: Code) -> None:
        for rule in as_tuple(self.rules):
            rule.set_up(code)


class Placement(StartRule):
    """Puts pieces out."""

    piece: str
    kind: Kind
    state: Number | None

    offers = (Feature.PIECES,)

    def put(self, code: Code, site: Value, what: int, count: Value) -> None:
        surface, site = code.on(self.kind), code.let(site)
        code.fail_if(
            (site >= 0) & ~surface.exists(site), f'"{self.piece}" is placed on a site that does not exist'
        )
        add_piece.now(code, surface.slot(site), what, count, piece_state(code, self.state))
        note_setup.now(code, site)

    def site_at(self, code: Code, coordinate: str) -> int | None:
        return code.on(self.kind).board.site_at(coordinate)


@ludeme("place")
class PlaceMany(Placement):
    """Puts a piece on each of some sites."""

    piece: Fixed[PieceName]
    kind: Kind = None
    sites: tuple[Site, ...] | None = None
    region: Region | None = None
    coordinates: tuple[Coordinate, ...] | None = None
    counts: Named[Fixed[tuple[Number, ...] | None]] = None
    state: Named[Fixed[Number | None]] = None

    one_of = (("sites", "region", "coordinates"),)
    pending = ("rotation", "value")
    idioms = (
        '(place "Disc1" (sites Bottom))',
        '(place "Disc1" (expand (sites Bottom)))',
        '(place "Dot0" (sites Centre))',
        '(place "Dot0" (sites Corners))',
    )

    def traits(self) -> Trait:
        return _counted(self.counts[0] if self.counts else None)

    def set_up(self, code: Code) -> None:
        what, counts = code.kit.piece_number(self.piece, self), self.counts or (None,)
        if len(set(counts)) > 1:
            self.warn(code, "(place ...) gives every site the first of its `counts`")
        count = number_or(code, counts[0], 1)
        if self.region is not None:
            with self.region.sites(code).frozen().each() as site:
                self.put(code, site, what, count)
        for number in self.sites or ():
            self.put(code, number.emit(code), what, count)
        for coordinate in self.coordinates or ():
            found = self.site_at(code, coordinate)
            if found is None:
                self.warn(code, f'the board has no site "{coordinate}", so nothing is placed there')
            else:
                self.put(code, as_value(found), what, count)


@ludeme("place")
class PlaceOne(Placement):
    """Puts a piece, or `count` of them, on one site. A kind of piece and "Hand" supplies each player's hand."""

    piece: Fixed[PieceName]
    container: Fixed[str | None] = None
    kind: Kind = None
    site: Kept[Site | None] = None
    coord: Named[Kept[Coordinate | None]] = None
    count: Named[Kept[Annotated[Number, Typical(3, 9)] | None]] = None
    state: Named[Fixed[Number | None]] = None

    pending = ("rotation", "value")
    weight = 0

    def traits(self) -> Trait:
        return _counted(self.count)

    def set_up(self, code: Code) -> None:
        count = number_or(code, self.count, 1)
        if self.container == "Hand" and not any(character.isdigit() for character in self.piece):
            self._supply_hands(code, count)
            return
        what = code.kit.piece_number(self.piece, self)
        if self.container is not None:
            # Ludii takes the hand's own number for the piece's.
            hand = self._hand(code, self.container)
            taken = 1 + code.setup.hands.index(hand)
            if taken != what:
                self.warn(
                    code,
                    f'placing in "{hand.name}" by name puts piece number {taken} there, not "{self.piece}"',
                )
            if taken >= len(code.setup.pieces):
                raise self.error(
                    f'Ludii cannot place "{self.piece}" in "{hand.name}"', "use (handSite ...) instead"
                )
            self.put(code, as_value(hand.sites.start), taken, count)
        elif self.coord is not None:
            found = self.site_at(code, self.coord)
            if found is None:
                raise self.error(f'the board has no site "{self.coord}"')
            self.put(code, as_value(found), what, count)
        elif self.site is not None:
            self.put(code, self.site.emit(code), what, count)
        else:
            self.warn(code, f'(place "{self.piece}") names no site, so it places nothing')

    def _supply_hands(self, code: Code, count: Value) -> None:
        surface = code.on()
        for player in range(1, code.setup.shared):
            what = code.kit.piece_number(f"{self.piece}{player}", self)
            site = code.variable(self._hand(code, f"Hand{player}").sites.start)
            with code.loop() as free:
                free.go_unless(surface.count(site))
                site.add()
            self.put(code, site, what, count)

    def _hand(self, code: Code, name: str) -> Hand:
        hands = {hand.name: hand for hand in code.setup.hands}
        if name not in hands:
            remedy = did_you_mean(name, hands) or "add (hand Each) to the equipment"
            raise self.error(f'there is no hand called "{name}"', remedy)
        return hands[name]


@ludeme("set Score")
class StartScore(StartRule):
    """Gives a player, or each of them, a score to start with."""

    who: Role | None = None
    score: Annotated[Number, Typical(0, 3)]

    wants = (Feature.SCORES,)
    weight = 0

    def set_up(self, code: Code) -> None:
        score = code.let(self.score.emit(code))
        with each_named_player(code, Role.All if self.who in (None, Role.Each) else self.who) as player:
            code[SCORE][player] = score
            note_setup.now(code, OFF)


def _counted(count: Number | None) -> Trait:
    single = count is None or (isinstance(count, Integer) and count.value <= 1)
    return Trait.NONE if single else Trait.COUNTS
