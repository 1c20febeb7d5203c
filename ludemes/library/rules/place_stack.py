"""`place Stack` and `place Random`: start rules that pile pieces up, or put them out at random."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from engine.machine import FixedSites, Trait, chance_below
from engine.wasm import I32, Int, as_value, maximum, minimum
from ludemes.catalogue.declaration import Feature, Fixed, Kept, Named, Typical, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import series
from ludemes.library.arguments import number_or, values_of
from ludemes.library.base import Coordinate, Kind, Number, PieceName, Region, Rule, Site
from ludemes.library.code import Code
from ludemes.library.rules.place import Attribute, HandName, Placement, Placer

Height = Annotated[Number, Typical(2, 4)]


class Stacking(Placement):
    offers = (Feature.PIECES, Feature.STACKS)
    weight = 0

    def traits(self) -> Trait:
        return Trait.STACKS


@ludeme("place Stack")
class PlaceStack(Stacking):
    """Piles `count` of a piece, or of each of `items` from the bottom up, on a site or on each of several.

    `counts` gives each site of a region its own height. A named hand gets one of each on a site, or on all.
    """

    piece: Fixed[PieceName | None] = None
    items: Named[Fixed[tuple[PieceName, ...] | None]] = None
    container: HandName = None
    kind: Kind = None
    site: Kept[Site | None] = None
    sites: Kept[tuple[Site, ...] | None] = None
    region: Kept[Region | None] = None
    coord: Named[Kept[Coordinate | None]] = None
    coordinates: Kept[tuple[Coordinate, ...] | None] = None
    count: Named[Kept[Height | None]] = None
    counts: Named[Fixed[tuple[Number, ...] | None]] = None
    state: Attribute = None
    rotation: Attribute = None
    value: Attribute = None

    one_of = (("piece", "items"),)
    exclusive = (("site", "sites", "region", "coord", "coordinates"), ("count", "counts"))

    def set_up(self, code: Code) -> None:
        names = self.items or () if self.piece is None else (self.piece,)
        whats, put = [self.piece_number(code, name) for name in names], self.placer(code)
        if self.region is not None and self.items is None:
            self.warn_unused(code, "container", when="with a region")
            self._fill_region(code, put, self.region, whats[0])
            return
        self.warn_unused(code, "counts", when="without a piece and a region")
        if self.container is not None:
            self.warn_unused(code, "sites", "region", "coord", "coordinates", when="with a container")
            self._supply(code, put, self.container, whats)
        elif self.site is not None or (self.coord is not None and self.items is not None):
            self._pile(code, put, self.one_site(code, self.site, self.coord), whats)
        else:
            remedy = "give it one site, or a piece and a region"
            self.warn(code, f"Ludii fails on this (place Stack ...): {remedy}")
            labels = self.coordinates if self.coord is None else (self.coord,)
            self.fill(code, lambda site: self._pile(code, put, site, whats), self.sites, self.region, labels)

    def _pile(self, code: Code, put: Placer, site: Int | None, whats: list[int]) -> None:
        assert site is not None
        site, count = code.let(site), number_or(code, self.count, 1)
        for what in whats:
            with code.range(count):
                put(site, what)

    def _supply(self, code: Code, put: Placer, container: str, whats: list[int]) -> None:
        sites = range(len(code.setup.board)) if container == "Board" else self.hand(code, container).sites
        if self.count is not None:
            self.warn(code, f'(place Stack ...) makes no use of its `count` in "{container}"')
        for what in whats:
            if self.site is not None:
                put(self.site.emit(code) + sites.start, what)
            else:
                with code.range(sites.stop, sites.start) as site:
                    put(site, what)

    def _fill_region(self, code: Code, put: Placer, region: Region, what: int) -> None:
        sites = region.sites(code).frozen()
        if not self.counts:
            with sites.each() as site:
                self._pile(code, put, site, [what])
            return
        fault = "(place Stack ...) needs one of `counts` for each site"
        code.fail_if(sites.count() != len(self.counts), fault)
        heights, done = values_of(code, self.counts), code.variable(0)
        with sites.each() as site:
            with code.range(heights[done]):
                put(site, what)
            done.add()

    def in_english(self, say: Narrator) -> str:
        names = self.items or () if self.piece is None else (self.piece,)
        pile = ", then ".join(self.pieces_in_english(say, name, self.count) for name in names)
        where = self.onto(say, self.region or self.site or self.coord or self.coordinates or self.sites)
        if self.container is not None and self.region is None:
            place = "every place" if self.site is None else f"place {say.number(self.site)} (from 0)"
            where = f"on {place} of {say.container(self.container)}"
        heights = f", to heights of {say.number(self.counts)} in turn" if self.counts else ""
        return f"stack {pile} {where}{heights}{self.attributes(say)}"


@ludeme("count")
class Batch(Rule):
    """So many of a piece."""

    piece: Fixed[PieceName]
    count: Height

    weight = 0

    def in_english(self, say: Narrator) -> str:
        return Placement.pieces_in_english(say, self.piece, self.count)


class Shuffling(Stacking):
    site: Number

    by_chance = True

    def shuffle(self, code: Code, names: Sequence[str], counts: Sequence[Number | None]) -> None:
        known = [piece.name for piece in code.setup.pieces]
        site, put = code.let(self.site.emit(code)), self.placer(code)
        whats = code.table(known.index(name) if name in known else 0 for name in names)
        left, total = code.scratch(I32, len(names)), code.variable(0)
        for at, (name, count) in enumerate(zip(names, counts, strict=False)):
            if name not in known:
                self.warn(code, f'there is no piece called "{name}", so none is placed')
            left[at] = maximum(number_or(code, count, 1), 0) if name in known else 0
            total.add(left[at])
        with code.loop() as done:
            done.go_unless(total)
            drawn, batch = code.variable(chance_below(code, total)), code.variable(0)
            with code.loop() as found:
                found.go_if(drawn < left[batch])
                drawn.add(-left[batch])
                batch.add()
            left[batch] -= 1
            total.add(-1)
            put(site, code.let(whats[batch]))


@ludeme("place Random")
class ShuffleBatches(Shuffling):
    """Piles batches of pieces on a site, in a random order."""

    batches: tuple[Batch, ...]
    site: Site
    kind: Kind = None

    english = "shuffle {batches}, and stack them on {site}"

    def set_up(self, code: Code) -> None:
        self.shuffle(code, [batch.piece for batch in self.batches], [batch.count for batch in self.batches])


@ludeme("place Random")
class ShufflePieces(Shuffling):
    """Piles these pieces on a site in a random order: one of each, or as many as `count` lists."""

    pieces: Fixed[tuple[PieceName, ...]]
    count: Named[Fixed[tuple[Number, ...] | None]] = None
    state: Attribute = None
    value: Attribute = None
    site: Site
    kind: Kind = None

    def set_up(self, code: Code) -> None:
        if self.count is not None and len(self.count) < len(self.pieces):
            raise self.error("(place Random ...) needs a count for each piece")
        self.shuffle(code, self.pieces, self.count or [None] * len(self.pieces))

    def in_english(self, say: Narrator) -> str:
        counts = self.count or [None] * len(self.pieces)
        pile = series(
            self.pieces_in_english(say, name, count) for name, count in zip(self.pieces, counts, strict=False)
        )
        return f"shuffle {pile}, and stack them on {say.site(self.site)}{self.attributes(say)}"


@ludeme("place Random")
class Scatter(Placement):
    """Puts `count` of each of these pieces on empty sites of a region, or of the board, drawn at random."""

    region: Region | None = None
    pieces: Fixed[tuple[PieceName, ...]]
    count: Named[Annotated[Number, Typical(1, 5)] | None] = None
    state: Attribute = None
    value: Attribute = None
    kind: Kind = None

    by_chance = True
    weight = 0

    def set_up(self, code: Code) -> None:
        view = code.on(self.kind)
        for name in self.pieces:
            what, put = as_value(self.piece_number(code, name)), self.placer(code)
            region = FixedSites(code, range(view.size)) if self.region is None else self.region.sites(code)
            free = region.where(lambda site: ~view.what(site)).listed()
            left = code.variable(free.length)
            with code.range(minimum(number_or(code, self.count, 1), free.length)):
                drawn = code.let(chance_below(code, left))
                put(free[drawn], what)
                left.add(-1)
                free.items[drawn] = free[left]

    def in_english(self, say: Narrator) -> str:
        pieces = series(self.pieces_in_english(say, name, self.count) for name in self.pieces)
        among = "" if self.region is None else f" among {say(self.region)}"
        return f"put {pieces} on empty {say.noun}s drawn at random{among}{self.attributes(say)}"
