"""Words for what templates name besides sites, players and directions."""

from __future__ import annotations

from collections import Counter
from enum import Enum
from typing import Self

from engine.board import SiteKind
from engine.machine import Landing, Trait
from ludemes.catalogue import Ludeme, Value
from ludemes.catalogue.declaration import Sort
from ludemes.english import prose
from ludemes.english.directions import DirectionWords
from ludemes.english.prose import counted, sentences, series, singular, under

_SHAPES = {"Diamond": "rhombus", "Limping": "hexagon with sides of two lengths", "Prism": "long hexagon"}
_POLYGONS = {"12": "dodecagons", "3": "triangles", "4": "squares", "6": "hexagons", "8": "octagons"}


class StockPhrases(DirectionWords):
    def an(self, given: Value) -> str:
        return prose.an(self.value(given))

    def steps(self, given: Value) -> str:
        return counted(self.value(given, Sort.AMOUNT), "step")

    def edge(self, given: Value) -> str:
        return self.on(SiteKind.Edge).site(given)

    def point(self, given: Value) -> str:
        return self.on(SiteKind.Vertex).site(given)

    def shape(self, shape: Enum) -> str:
        return _SHAPES.get(shape.value) or self.value(shape)

    def border(self, outline: Value) -> str:
        sides = self.value(outline)
        return f"a path with sides of {sides}" if isinstance(outline, tuple) else sides

    @staticmethod
    def tiling(name: Enum) -> str:
        """Its name lists the polygons round a point."""
        corners = [list(part.replace("12", "D")) for part in name.value[1:].split("_")]
        sides = [["12" if each == "D" else each for each in corner] for corner in corners]
        polygons = series(_POLYGONS[each] for each in Counter(each for corner in sides for each in corner))
        return f"{polygons} ({' and '.join('.'.join(corner) for corner in sides)})"

    def container(self, given: Value | None) -> str:
        hands = self.facts.setup.hands
        names = ["Board", *(hand.name for hand in hands)]
        number = self.facts.constant(given) if isinstance(given, Ludeme) else None
        if given in names:
            number = names.index(str(given))
        if number is not None and 0 <= number < len(names):
            return f"{self.seat(hands[number - 1].owner)}'s hand" if number else "the board"
        return "a hand" if isinstance(given, str) else f"{self.whose(given)} hand"

    def track(self, name: str | None, owner: Value | None) -> str:
        tracks = self.facts.tracks
        if len(tracks) == 1:
            return "the track"
        names = [track.name for track in tracks]
        called = "" if name is None or all(name in each for each in names) else f" {self.quoted(name)}"
        if called and not any(track.owner for track in tracks):
            owner = None
        return f"{self.whose(owner) if owner else 'the' if called else 'the first'} track{called}"

    def own_region(self, name: str | None) -> str:
        return "side" if name is None and self.facts.has("sow") else "region"

    def note(self, name: str | None) -> str:
        self.define("notes", "keep these on paper; each holds one entry, and starts at -1")
        return "the note" if name is None else f"the note {self.quoted(name)}"

    def memory(self, name: str | None) -> str:
        return "the noted list" if name is None else f"the noted list {self.quoted(name)}"

    def noted(self, given: Value) -> str:
        """A number to write down. A site is written as itself, and may be read back as its number."""
        return self.value(given)

    def first_kind(self, name: str) -> str:
        """The kind of the first piece with this in its name."""
        return prose.plain(
            next((each.kind for each in self.facts.setup.pieces[1:] if name in each.name), name)
        )

    def numbered(self, amount: str) -> str:
        """An amount as the site, player or piece that is wanted."""
        if self.wanted is Sort.SITE:
            self.numbering()
        if self.wanted is Sort.PIECE:
            pieces = range(1, len(self.facts.setup.pieces))
            self.define(
                "piece numbers", "; ".join(f"{each} is {self.piece_numbered(each)}" for each in pieces)
            )
        noun = {Sort.SITE: self.noun, Sort.PLAYER: "player", Sort.PIECE: "piece"}.get(
            self.wanted or Sort.AMOUNT
        )
        return amount if noun is None else f"the {noun} whose number is {amount}"

    def among(self, region: Ludeme, condition: Ludeme | None, *registers: str) -> str:
        """One site to choose, or all to act on, of those in a region that meet a condition."""
        if condition is None:
            return self.some(region)
        sites = self.such(self.description(region), condition, *registers, called=f"the chosen {self.noun}")
        return f"{'any' if self.choosing else 'each'} {singular(sites)}"

    def looping(self, noun: str, body: str) -> str:
        if self.choosing:
            return (
                prose.leading(f"choose any {singular(noun)}, and", body)
                if prose.is_flat(noun)
                else sentences(f"choose any {singular(noun)}", body)
            )
        return under(f"for each {singular(noun)}", body)

    def touring(self, description: str, moves: Ludeme, *registers: str) -> str:
        """Moves for each of some sites."""
        noun, body, mark = self.visiting(description, lambda say: say.value(moves), *registers)
        body = body.replace(f"the piece on {mark}", "the piece there")
        return self.looping(noun, body.replace(mark, self.that(noun)))

    def counting(self) -> tuple[str, Self]:
        """A letter for the number of a loop, and how to word what is inside it."""
        outer = dict(self.names).get("value", "")
        name = f"N{int(outer[1:] or 1) + 1}" if outer.startswith("N") else "N"
        return name, self.naming(value=name)

    def landing_rule(self, landing: Landing) -> None:
        """Says what becomes of a piece that is landed on, where a move can do that."""
        setup = self.facts.setup
        if landing is not Landing.ANY or setup.stacks:
            return
        piles_up = Trait.COUNTS in setup.traits
        if len(setup.pieces[1:]) > 1 or not piles_up:
            self.define(
                "landing on a piece",
                "the piece that arrives takes the place of the other, which leaves the game",
            )
        if len(setup.pieces[1:]) > 1 and piles_up:
            self.define(
                "landing on a like piece",
                "pieces of one kind and owner pile up instead; a pile is captured or removed whole",
            )

    def liberty(self) -> str:
        self.define("liberty", f"an empty {self.noun} next to a group")
        return prose.inflected("liberty", "liberties")

    def placing_rule(self) -> None:
        """Says what comes of putting a piece on another."""
        if not self.facts.setup.stacks and Trait.COUNTS not in self.facts.setup.traits:
            self.define(
                "placing on a piece",
                f"where the {self.noun} is occupied, the piece there stays and none is added",
            )

    def removing_rule(self, from_hand: bool = False) -> None:
        """Says that a whole pile goes. Where only hands make piles, it is said of them or with the landing rule."""
        setup = self.facts.setup
        has_piles = from_hand or not setup.hands or self.facts.has("sow", "set Count")
        if has_piles and Trait.COUNTS in setup.traits and not setup.stacks:
            self.define(
                "removing or capturing a piece",
                f"all the {prose.plural(self.token)} that are there leave the game",
            )
