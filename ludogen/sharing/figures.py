"""Pictures for the rules that words tell badly. Each is a position from a real game, so it cannot be wrong."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from engine import Game, Move, PlayError, RandomAgent, State
from engine.drawing import SlotPlace, Tabletop, pointers
from engine.inspection import appearance_of, piles_of, setup_of
from engine.notation import slots_of
from evolve.brief.replays import Replay
from evolve.judge.evidence import Played, played
from ludemes.analysis import line_directions
from ludemes.commentary import Commented
from ludemes.rules import GameRules
from ludogen.player.english import end_in_words

_GAMES, _FUEL, _MOST_PLIES = (1, 8, 120), 300_000_000, 400
_GAMES_READ, _POSITIONS_READ, _MOST_OF_A_KIND = 3, 12, 6
_EARLY = 4
"""The ply at which a placing game is first pictured. By then a few pieces show what rules sites out."""


class Figure(NamedTuple):
    caption: str
    pictures: list[str]
    """SVG documents: one, or a position before a move and after it."""


class Illustrator:
    """Looks for its examples in random games. A rule that they never meet gets no picture."""

    def __init__(self, commented: Commented, rules: GameRules) -> None:
        self._game, self._endings, self._rules = commented.game, commented.endings, rules
        start = self._game.start()
        self.table = Tabletop(setup_of(start), appearance_of(start))
        self._games = _random_games(self._game)
        self.replays = [Replay(self._game, each) for each in self._games[:_GAMES_READ]]

    def figures(self) -> list[Figure]:
        start = self._game.start()
        set_up = [Figure("The start.", [self._picture(start)])] * bool(start.pieces())
        # Where there are several kinds of site, a move's number for one does not say which it is.
        choices = [] if self.table.setup.other_kinds else [*self._placing(), *self._moving()]
        return [*set_up, *self._lines(), *choices, *self._taking(), *self._ending()]

    def _lines(self) -> Iterator[Figure]:
        board = self._game.board
        middle = next(iter(board.region("Centre")), 0)
        for direction in line_directions(self._rules):
            picture = board.to_svg(radials=middle, direction=direction)
            yield Figure(
                "The straight lines through one site. Lines run in these ways through every site.", [picture]
            )

    def _placing(self) -> Iterator[Figure]:
        """Only where some empty sites are ruled out."""
        size = len(self._game.board)
        for state in self.replays[0].states[_EARLY : _EARLY + _POSITIONS_READ] if self.replays else ():
            empty = set(range(size)) - set(piles_of(state))
            targets = {move.target for move in state.moves()}
            if targets and targets < empty and all(move.source == move.target for move in state.moves()):
                marks = self._marked(pointers.dot, targets)
                yield Figure(
                    f"Player {state.mover} may play only on the dots.", [self._picture(state, *marks)]
                )
                return

    def _moving(self) -> Iterator[Figure]:
        """For each kind of piece, the position in which one had the most places to go."""
        best: dict[str, tuple[State, int, set[int | None]]] = {}
        for state in self._positions():
            reach, piles = defaultdict[int, set[int | None]](set), piles_of(state)
            on_board = piles.keys() & range(len(self._game.board))
            for move in state.moves():
                if move.source is not None and move.source != move.target and move.source in on_board:
                    reach[move.source].add(move.target)
            for source, targets in reach.items():
                kind = piles.type_of(piles[source][-1]).kind
                if kind not in best or len(targets) > len(best[kind][2]):
                    best[kind] = state, source, targets
        for kind, (state, source, targets) in list(best.items())[:_MOST_OF_A_KIND] * (
            not self._game.has_chance
        ):
            marks = [*self._marked(pointers.ring, [source]), *self._marked(pointers.dot, targets)]
            yield Figure(f"The ringed {kind} can move to any of the dots.", [self._picture(state, *marks)])

    def _positions(self) -> Iterator[State]:
        for replay in self.replays:
            yield from replay.states[:: len(replay.states) // _POSITIONS_READ | 1]

    def _taking(self) -> Iterator[Figure]:
        """A capture or, among seeds, the first sowing and the first that empties another pit."""
        if not self.replays:
            return
        replay, start = self.replays[0], self.replays[0].states[0]
        if any(map(piles_of(start).is_seed, start.pieces())) and replay.moves:
            yield self._before_and_after("Sowing from the ringed pit", replay, 0)
            found = ((replay, ply) for ply in range(len(replay.moves)) if self._emptied(replay, ply))
        else:
            found = ((each, ply) for each in self.replays for ply in each.captures())
        if example := next(found, None):
            yield self._before_and_after("A capture", *example)

    def _emptied(self, replay: Replay, ply: int) -> set[int]:
        """The sites that the move left empty, other than the one that it started from."""
        before, after = map(piles_of, replay.states[ply : ply + 2])
        return {site for site in before.keys() - after.keys() if site != replay.moves[ply].source}

    def _before_and_after(self, what: str, replay: Replay, ply: int) -> Figure:
        before, after = replay.states[ply : ply + 2]
        crosses = self._marked(pointers.cross, self._emptied(replay, ply))
        pictures = [
            self._picture(before, *self._traced(before, replay.moves[ply])),
            self._picture(after, *crosses),
        ]
        return Figure(f"{what}, before and after Player {before.mover}'s move.", pictures)

    def _ending(self) -> Iterator[Figure]:
        """The shortest game that had each."""
        shortest: dict[int, Played] = {}
        for game in sorted(self._games, key=lambda each: each.plies):
            if game.finished and game.plies and self._game.endings[game.ending].startswith("("):
                shortest.setdefault(game.ending, game)
        for ending, game in sorted(shortest.items())[:_MOST_OF_A_KIND]:
            replay = Replay(self._game, game)
            last = replay.states[-1]
            caption = end_in_words(last, self._endings[ending])
            yield Figure(caption, [self._picture(last, *self._traced(replay.states[-2], replay.moves[-1]))])

    def _traced(self, state: State, move: Move) -> list[str]:
        ends = [self.table.layout.places[slot] for slot in slots_of(state, move)]
        return [pointers.arrow(*ends)] if len(ends) == 2 else list(map(pointers.ring, ends))

    def _marked(self, mark: Callable[[SlotPlace], str], slots: Iterable[int | None]) -> list[str]:
        places = self.table.layout.places
        return [mark(places[slot]) for slot in sorted(slot for slot in slots if slot in places)]

    def _picture(self, state: State, *marks: str) -> str:
        pips = [die.faces[0] for die in self.table.setup.dice]
        return self.table.under(*self.table.position(state.pieces(), pips), *marks)


def _random_games(game: Game) -> Sequence[Played]:
    """Many if they are cheap, and otherwise a few."""
    found: list[Played] = []
    with suppress(PlayError):
        for games in _GAMES:
            found = played(
                game.match([RandomAgent()] * game.players, games, 0, _MOST_PLIES, _FUEL, record=True), seed=0
            )
    return found
