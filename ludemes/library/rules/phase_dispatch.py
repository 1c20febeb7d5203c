"""Presents a description's rules to the machine, choosing among phases."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine import ir
from engine.machine import Field, FieldShape, Sink, StoredMove
from engine.machine.pieces import dice
from engine.machine.play.results import each_player
from engine.machine.play.rules import Attempt
from engine.machine.play.simultaneous import CHOOSER
from engine.wasm import Element, Function, Label, Value, as_value, choose
from ludemes.errors import did_you_mean
from ludemes.library.arguments import as_tuple, holds
from ludemes.library.base import Moves, Rule
from ludemes.library.code import Code
from ludemes.library.equipment.regions import NamedRegions
from ludemes.library.moves.combinators import Or
from ludemes.library.quirks.questions import as_probed, as_threats
from ludemes.library.roles import Role, owner_number, player_number
from ludemes.library.rules.meta import Ban
from ludemes.library.rules.play import NextPhase, Phase, RuleSet


class Dispatcher:
    """The machine's `Rules` for a description."""

    def __init__(self, code: Code, rules: RuleSet, simultaneous: bool = False) -> None:
        self._simultaneous = simultaneous
        self._code, self._rules, self._phases = code, rules, rules.all_phases()
        self._meta = () if rules.meta is None else as_tuple(rules.meta.rules)
        code.rules = self
        for part in code.symbols.of_type(Rule):
            part.prepare(code)
        last = len(self._phases) - 1
        opening = [self._first_phase(player) for player in range(code.setup.shared)]
        shape = FieldShape(Element.holding(0, last), opening, (0, last))
        self._phase_of = Field("phase", lambda _: shape, observed=last > 0)

    def set_up(self) -> None:
        for regions in self._code.symbols.of_type(NamedRegions):
            regions.freeze(self._code)
        dice.lay_out(self._code)
        if self._rules.start is not None:
            self._rules.start.set_up(self._code)

    def generate(self, sink: Sink) -> None:
        self._in_phase_of(self.acting_player(), lambda phase: self._moves(phase).generate(self._code, sink))

    def acting_player(self) -> Value:
        """The player whose phase gives the moves."""
        code = self._code
        if not self._simultaneous:
            return code.mover
        chooser = code.let(code[CHOOSER].value)
        return choose(chooser, chooser, code.mover).assume(0, code.setup.players)

    def draw(self, attempt: Attempt) -> None:
        self._ask(lambda code, moves: ir.Draw(moves.lowered(code))(code, attempt))

    def probe(self, sink: Sink) -> None:
        self._ask(lambda code, moves: as_probed(code, moves)(code, sink))

    def screen(self, probing: bool = False) -> Function | None:
        code = self._code
        # Of several meta rules of one kind, the last counts.
        latest = {type(rule): rule for rule in self._meta if isinstance(rule, Ban)}
        bans = tuple(ban for ban in latest.values() if ban.seen_by_probes or not probing)

        def body(address: Value) -> Value:
            return code.all_of(partial(ban.allows, code, StoredMove(code, address)) for ban in bans)

        return code.function(("screen", bans), body, 1, returns=True) if bans else None

    def reach(self, site: Value, found: Label) -> None:
        self._ask(lambda code, moves: ir.SomeOnto(as_threats(code, moves), site)(code, lambda _: found.go()))

    def judge(self) -> None:
        code = self._code
        for rule in self._meta:
            rule.settle(code)
        self._in_phase_of(code.mover, lambda phase: None if phase.end is None else phase.end.judge(code))
        if self._rules.end is not None:
            with code.when(~code.over):
                self._rules.end.judge(code)

    def change_phases(self) -> None:
        if any(phase.next_phases for phase in self._phases):
            with each_player(self._code) as player:
                self._in_phase_of(player, partial(self._leave_phase, player))

    def is_in_phase(self, number: int) -> Value:
        """Whether the mover is."""
        return self._code[self._phase_of][self._code.mover] == number

    def _ask(self, question: Callable[[Code, Moves], None]) -> None:
        """Of the mover's moves."""
        self._in_phase_of(self._code.mover, lambda phase: question(self._code, self._moves(phase)))

    def _moves(self, phase: Phase) -> Moves:
        always = self._rules.always()
        return phase.play.moves if always is None else Or(first=phase.play.moves, second=always.moves)

    def _in_phase_of(self, player: Value, emit: Callable[[Phase], None]) -> None:
        cases = {number: partial(emit, phase) for number, phase in enumerate(self._phases)}
        self._code.switch(self._code[self._phase_of][player], cases)

    def _first_phase(self, player: int) -> int:
        setup = self._code.setup
        for number, phase in enumerate(self._phases):
            if owner_number(phase.owner or Role.Shared, setup.players, phase) in (player, setup.shared):
                return number
        return 0

    def _leave_phase(self, player: Value, phase: Phase) -> None:
        code, current = self._code, self._code[self._phase_of]
        with code.block() as changed:
            for rule in as_tuple(phase.next_phases):
                who = code.let(player_number(code, rule.who or Role.Shared))
                named = (who == code.setup.shared) | (who == player)
                with code.when(named), code.when(holds(code, rule.condition)):
                    current[player] = self.phase_after(rule, who)
                    changed.go()

    def phase_after(self, rule: NextPhase, who: Value) -> Value:
        """For everyone, Ludii counts on from the mover's phase, even once that has just changed."""
        code = self._code
        if rule.phase is not None:
            return as_value(self._phase_number(rule, rule.phase))
        counted_from = choose(who == code.setup.shared, code.mover, code.owner(who))
        return (code[self._phase_of][counted_from] + 1) % len(self._phases)

    def _phase_number(self, rule: NextPhase, name: str) -> int:
        names = [phase.name for phase in self._phases]
        if name not in names:
            remedy = did_you_mean(name, names) or f"the phases are {', '.join(names)}"
            raise rule.error(f'there is no phase called "{name}"', remedy)
        return names.index(name)
