"""Puts agents in seats: the request that Python writes, and the code that asks a seat for its move."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from engine.agents.agent_code import AgentCode, Entry, HeapImage
from engine.agents.alphabeta import AlphaBetaSearch
from engine.agents.kinds import Agent, AlphaBeta, Mcts, PatternUct, RandomAgent, Uct
from engine.agents.mcts.search import MctsSearch
from engine.agents.mcts.swap_rule import SwapRule
from engine.agents.puct import PuctSearch
from engine.agents.search import Search
from engine.agents.tree import Forest
from engine.agents.uct import UctSearch
from engine.errors import InvalidValue
from engine.machine import WORD, memory_map
from engine.machine.core.chance import scramble
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.program import Program
from engine.wasm import Float, Int, Long, Value

SEARCHES: dict[type[Agent], type[Search] | None] = {
    RandomAgent: None,
    Uct: UctSearch,
    Mcts: MctsSearch,
    AlphaBeta: AlphaBetaSearch,
    PatternUct: PuctSearch,
}
"""The code of each kind of agent. With none, it plays at random."""
Searches = tuple[type[Search], ...]

_HEADER = struct.Struct("<Q8i")
_SEED, _PLAYERS, _LIMIT, _STATE_SIZE, _HAS_CHANCE, _SEATS, _ORDERS, _SEATED, _SWAP = 0, *range(2, 10)
_SEAT = _SEARCH, _BUDGET, _SETTINGS = range(3)
END = _HEADER.size
"""How far after a request's address the free memory starts."""


@dataclass(frozen=True)
class Request:
    data: bytes
    """What to write at the start of the heap."""
    at: int
    """The address to give the function. The seed's eight bytes lie there."""
    orders: int
    """The address of the words that are that function's own."""
    searches: Searches


def request(
    program: Program, agents: Sequence[Agent], seed: int, max_plies: int, orders: Sequence[int] = ()
) -> Request:
    image, setup = HeapImage(program), program.setup
    wanted = [_search_of(agent, program) for agent in agents]
    searches = tuple(search for search in dict.fromkeys(SEARCHES.values()) if search and search in wanted)
    seats = [(0, 0, 0)] + [
        (searches.index(search) + 1, agent.budget, search.lay_out(image, agent)) if search else (0, 0, 0)
        for agent, search in zip(agents, wanted, strict=True)
    ]
    priced = zip(agents, wanted, strict=True)
    playouts = [
        agent.budget // search.playout_price for agent, search in priced if search and search.playout_price
    ]
    swap = SwapRule.lay_out(image, max(playouts)) if playouts else 0
    game = setup.players, min(max_plies, MOVE_LIMIT), program.layout.most_size, program.has_chance
    seats_at, orders_at = image.add(seats), image.add(orders)
    header = _HEADER.pack(seed % (1 << 64), *game, seats_at, orders_at, len(agents), swap)
    return Request(bytes(image.data) + header, image.end, orders_at, searches + (SwapRule,) * bool(swap))


def _search_of(agent: Agent, program: Program) -> type[Search] | None:
    name, setup = type(agent).__name__, program.setup
    kind = next((kind for kind in type(agent).__mro__ if kind in SEARCHES), None)
    if kind is None:
        raise InvalidValue(f"{name} is not one of the engine's kinds of agent, such as Uct(100)")
    search = SEARCHES[kind]
    if search and search.needs_two_players and setup.players != 2:
        raise InvalidValue(f"{name} agents need two players, and {setup.name} has {setup.players}")
    return search


@cache
def entry_for(write: Callable[[AgentCode, Searches, Value], Value], searches: Searches) -> Entry:
    """A function of a request's address. It holds only the searches that are seated, and so compiles sooner."""

    def entry(code: AgentCode, at: Value) -> Value:
        return write(code, searches, at)

    entry.__name__ = " ".join([write.__name__, *(search.__name__ for search in searches)])
    return entry


def read_request(code: AgentCode, at: Value) -> None:
    words = code.at(at)
    code.start_call(at + END, words[_LIMIT])
    code.describe_game(words[_PLAYERS], words[_STATE_SIZE], words[_HAS_CHANCE])


def seed_of(code: AgentCode, at: Value) -> Long:
    return scramble(code, Long.load(at, _SEED * WORD))


def orders_of(code: AgentCode, at: Value) -> Value:
    return code.let(code.at(at)[_ORDERS])


class Choice:
    """A move: how far into the listed moves it is, where a copy of its record is, and its rating, if any."""

    def __init__(self, code: AgentCode) -> None:
        self._code = code
        self.move, self.record = code.variable(0), code.variable()
        self.value = code.let_wide(Float.of(math.nan))

    def take(self, place: Int) -> None:
        code = self._code
        with code.range(place):
            self.move.add(code.record_size(self.move + memory_map.ARENA))
        self.record.set(self.move + memory_map.ARENA)

    def place(self) -> Value:
        code = self._code
        cursor, place = code.variable(self.record - self.move), code.variable(0)
        with code.loop() as done:
            done.go_if(cursor == self.record)
            cursor.add(code.record_size(cursor))
            place.add()
        return place


class Seating:
    """Writes the code of the seated agents. Their trees take all the memory that is still free."""

    def __init__(self, code: AgentCode, searches: Searches, at: Value) -> None:
        self._code, self._seats = code, code.let(code.at(at)[_SEATS])
        self._forest = Forest(code)
        self._searches = [search(code, self._forest) for search in searches if search is not SwapRule]
        self._swap = code.let(code.at(at)[_SWAP]) if SwapRule in searches else None
        with code.range(code.at(at)[_SEATED] + 1, 1) as seat:
            own = code.at(code.let(self._seats + seat * len(_SEAT) * WORD))
            cases = [partial(search.take_seat, own[_SETTINGS]) for search in self._searches]
            code.switch(own[_SEARCH], dict(enumerate(cases, 1)))
        self._forest.take_free_memory()

    def start_game(self) -> None:
        self._forest.clear()
        for search in self._searches:
            search.start_game()

    def choose(self, seat: Value, choice: Choice, width: Value, searching: Value) -> Value:
        """Among the moves just listed, and at random unless `searching`. Gives the budget that it drew on."""
        code = self._code
        own = code.at(code.let(self._seats + seat * len(_SEAT) * WORD))
        number, budget = code.let(own[_SEARCH] * ((width > 1) & searching)), code.let(own[_BUDGET])
        given = code.let(own[_SETTINGS]), budget, choice.move, choice.record, choice.value
        cases = [lambda: choice.take(code.random_below(width))]
        cases += [partial(search.choose_move, *given) for search in self._searches]
        with code.block() as chosen:
            if self._swap is not None:
                prices = (
                    search.playout_price * (number == at) for at, search in enumerate(self._searches, 1)
                )
                with code.when(price := code.let(sum(prices))):
                    SwapRule(code, self._forest).choose_move(self._swap, budget // price, *given[2:])
                    chosen.go_if(choice.record != 0)
            code.switch(number, dict(enumerate(cases)))
        return code.let(budget * (number != 0))

    def play(self, choice: Choice) -> None:
        for search in self._searches:
            search.follow(choice.move, choice.record)
        self._code.rules("play", choice.record)
        self._forest.follow(choice.move)
