"""How a game ends, and who has won."""

from __future__ import annotations

import re
from enum import auto
from typing import Annotated

from engine.machine import results
from engine.machine.play.turn import close_end_block
from engine.machine.state.fields import SCORE
from engine.wasm import I32, TRUE, Label, Value, choose
from ludemes.catalogue import to_line, walk
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Kept, Named, Symbol, Usual, ludeme
from ludemes.catalogue.tags import ConceptTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import branches, bullets, is_flat, leading, polished, under
from ludemes.library.arguments import as_tuple, holds
from ludemes.library.base import Condition, Number, Rule
from ludemes.library.boards.reals import Real
from ludemes.library.code import Code
from ludemes.library.roles import Role, player_number, score_index
from ludemes.library.track_lookup import tracks_of


class Verdict(Rule):
    """Ranks one player or all of them."""

    def applies(self, code: Code) -> Value:
        """Whether an `if` that holds should give it."""
        return TRUE

    def award(self, code: Code, ending: int) -> None:
        raise NotImplementedError


class Outcome(Symbol):
    Win = auto()
    Loss = auto()
    Draw = auto()
    Tie = auto()
    Abandon = auto()
    Crash = auto()


@ludeme("result")
class Result(Verdict):
    """A player wins or loses, and leaves the game; or the game is drawn. Ignored for one who has left."""

    who: Fixed[Role]
    outcome: Annotated[Outcome, Usual("Win", "Loss")]

    idioms = ("(result Mover Win)", "(result Mover Loss)")

    def applies(self, code: Code) -> Value:
        """As in Ludii, a team is looked up by its number as though it were a player."""
        who = code.let(player_number(code, self.who))
        return results.is_active(code, who) | (who == code.setup.shared)

    def award(self, code: Code, ending: int) -> None:
        players, who = code.setup.players, code.let(player_number(code, self.who))
        if self.outcome not in (Outcome.Win, Outcome.Loss, Outcome.Draw):
            self.warn(code, f"{self.outcome} ends the game without ranking those who are still in")
            results.rank_the_rest(code, 0, ending)
        elif self.who.is_team:
            if self.outcome is Outcome.Win:
                results.win_as_team(code, who, ending)
            else:
                self.warn(code, f"a team's {self.outcome} has no effect")
        elif self.outcome is Outcome.Draw:
            results.draw(code, ending)
        elif self.who is Role.All:
            rank = 0 if players == 1 else 1 if self.outcome is Outcome.Win else players
            results.rank_the_rest(code, 2 * rank, ending)
        elif self.outcome is Outcome.Win:
            results.win(code, code.checked(who, players + 1, f"{self.who} wins, but is not a player"), ending)
        else:
            with code.when(results.is_active(code, who)):
                results.lose(code, who, ending)

    def in_english(self, say: Narrator) -> str:
        if self.outcome is Outcome.Draw:
            return "nothing happens" if self.who.is_team else "the game is drawn"
        if self.outcome in (Outcome.Win, Outcome.Loss):
            return say.does(self.who, "wins" if self.outcome is Outcome.Win else "loses")
        return f"the game stops with no result ({say(self.outcome)})"


@ludeme("score")
class FinalScore(Rule):
    """The score that a player ends with."""

    who: Role
    score: Number

    english = "{who:whose} final score is {score}"


@ludeme("byScore", ConceptTag.Scoring)
class ByScore(Verdict):
    """Ranks everyone by score, highest first unless `misere`. It overrules any earlier result."""

    scores: Kept[tuple[FinalScore, ...] | None] = None
    misere: Named[Condition | None] = None

    wants = (Feature.SCORES,)
    weight = 0.3
    idioms = (("(byScore)", Feature.SCORES),)

    def award(self, code: Code, ending: int) -> None:
        sign = code.let(choose(holds(code, self.misere, default=False), -1, 1))
        for final in self.scores or ():
            code[SCORE][score_index(code, player_number(code, final.who))] = final.score.emit(code)
        results.rank_by(code, lambda player: code[SCORE][player] * sign, ending)

    def in_english(self, say: Narrator) -> str:
        best = say.flagged(self.misere, "the lowest score wins") or "the highest score wins"
        if "only if" in best:
            best += ", and otherwise the highest"
        setup = say.facts.setup
        counts = " ".join(f"(score P{player} (count Pieces P{player}))" for player in range(1, setup.shared))
        if self.misere is None and not setup.hands and say.reads(self.scores, f"{{{counts}}}"):
            return "the game ends and whoever has the most pieces wins (equal numbers draw)"
        verdict = f"the game ends and {best} (equal scores draw)"
        scores = [say(final) for final in self.scores or ()]
        if setup.players == 2 and (shared := _for_both(scores)):
            return f"{verdict}; each player scores {shared}"
        return bullets(verdict, scores) if scores else verdict


def _for_both(scores: list[str]) -> str | None:
    """One phrase for two players' scores, if they are counted in the same way."""
    texts = set()
    for own, score in enumerate(scores, 1):
        text = polished(score).removeprefix(f"Player {own}'s final score is ")
        text = text.replace(f"a piece of Player {own}'s", "a piece of theirs")
        for player, whose in ((own, "their"), (3 - own, "their opponent's")):
            text = re.sub(f"(?<!of )Player {player}'s|Player {player}'s(?= pieces)", whose, text)
        texts.add(text)
    text = texts.pop() if len(scores) == 2 and len(texts) == 1 else ""
    return text if is_flat(text) and "Player" not in text and "final score" not in text else None


@ludeme("payoff")
class Payoff(Rule):
    """What the game is worth to a player."""

    who: Role
    worth: Real

    weight = 0
    english = "{who:whose} payoff is {worth}"


@ludeme("payoffs")
class Payoffs(Verdict):
    """Ranks everyone by payoff, which is 0 unless given. A lone player wins with one above 0."""

    payoffs: tuple[Payoff, ...]

    weight = 0
    english = "the game ends and the highest payoff wins, where {payoffs} (any other is 0)"

    def award(self, code: Code, ending: int) -> None:
        order = sorted({0.0, *(payoff.worth.value_of() for payoff in self.payoffs)})
        merits = code.zeroed(I32, code.setup.shared + 1)
        for payoff in self.payoffs:
            merit = order.index(payoff.worth.value_of()) - order.index(0.0)
            merits[code.owner(player_number(code, payoff.who))] = merit
        if code.setup.players == 1:
            results.rank_the_rest(code, 2 * (merits[1] > 0), ending)
        else:
            results.rank_by(code, lambda player: merits[player], ending)


class EndRule(Rule):
    """One way to end."""

    def judge(self, code: Code) -> None:
        raise NotImplementedError


@ludeme("if")
class EndIf(EndRule):
    """When the condition holds, gives the result of the first of `cases` that holds too, or else its own."""

    condition: Condition
    cases: Fixed[EndIf | tuple[EndIf, ...] | None] = None
    result: Annotated[Verdict | None, Interest(0.4, presence=0)] = None

    idioms = (
        "(if (is Line 4) (result Mover Win))",
        "(if (is Loop) (result Mover Win))",
        "(if (is Connected Mover) (result Mover Win))",
        "(if (is Connected 3 Sides) (result Mover Win))",
        ("(if (no Moves Next) (result Mover Win))", Feature.MOVEMENT),
        ("(if (<= (count Pieces Next) 2) (result Mover Win))", Feature.CAPTURES, Feature.MOVEMENT),
        ("(if (is In (last To) (sites Centre)) (result Mover Win))", Feature.MOVEMENT),
    )

    def judge(self, code: Code) -> None:
        with code.block() as decided:
            self._decide(code, decided)

    def _decide(self, code: Code, decided: Label) -> None:
        with code.when(self.condition.emit(code)):
            for case in as_tuple(self.cases):
                case._decide(code, decided)
            if self.cases is not None and isinstance(self.result, ByScore | Payoffs):
                self.warn(code, f"({self.result.form}) has no effect after a list of cases")
            elif self.result is not None:
                with code.when(self.result.applies(code)):
                    self.result.award(code, code.ending(to_line(self)))
            elif self.cases is None:
                self.warn(code, "this end rule has no result: add one, such as (result Mover Win)")
                code.fail_if(TRUE, "an end rule that has no result came true")
            decided.go()

    def in_english(self, say: Narrator) -> str:
        outcome = "" if self.result is None else say(self.result)
        cases = [say(case) for case in as_tuple(self.cases)]
        if cases:
            last = [under("otherwise", outcome)] if isinstance(self.result, Result) else []
            outcome = bullets("the first of these that applies decides", [*cases, *last])
        return branches(say(self.condition), outcome or "the game breaks off")


@ludeme("forEach")
class EndForEach(EndRule):
    """Tests each player who is still in, as `Player`. Of the roles, only `NonMover` leaves anyone out."""

    who: Role | None = None
    if_: Named[Condition]
    result: Verdict

    binds = {"if_": ("player",), "result": ("player",)}
    weight = 0

    def judge(self, code: Code) -> None:
        if self.who not in (None, Role.NonMover, Role.Player, Role.Each, Role.All, Role.Shared):
            self.warn(code, f"an end rule's (forEach ...) makes no use of {self.who}, and tests every player")
        with results.each_player(code) as player, code.bind(player=player), code.block() as skip:
            skip.go_unless(results.is_active(code, player))
            if self.who is Role.NonMover:
                skip.go_if(player == code.mover)
            skip.go_unless(self.if_.emit(code))
            if not isinstance(self.result, Result):
                self.warn(code, f"Ludii fails on ({self.result.form}) in (forEach ...)")
            self.result.award(code, code.ending(to_line(self)))

    def in_english(self, say: Narrator) -> str:
        who = "other player" if self.who is Role.NonMover else "player"
        return under(f"for each {who} still in the game", branches(say(self.if_), say(self.result)))


@ludeme("end")
class End(Rule):
    """The ways to end. All are tested after each move, in order, even once one has ended the game."""

    rules: Annotated[EndRule | tuple[EndRule, ...], Interest(2)]

    def judge(self, code: Code) -> None:
        for rule in as_tuple(self.rules):
            rule.judge(code)
        close_end_block(code)

    def in_english(self, say: Narrator) -> str:
        rules = [say.at_end()(rule) for rule in as_tuple(self.rules)]
        lead = "after each of your moves"
        if len(rules) == 1:
            return leading(lead, rules[0]) if is_flat(rules[0]) else bullets(lead, rules)
        is_duel = say.facts.setup.players <= 2
        order = "the first of these that applies decides"
        if not is_duel:
            order = "check these in order; who wins or loses leaves the game"
        if any(
            isinstance(node, ByScore | Payoffs) for rule in as_tuple(self.rules)[1:] for node in walk(rule)
        ):
            order += ", but a count of scores overrules it"
        return bullets(f"{lead}, {order}", rules)


@ludeme("forEach Track")
class EndForEachTrack(EndRule):
    """Tests each track until the game is over. `(sites Track)` gives its sites, and `(track)` its number."""

    if_: Named[Condition]
    result: Result

    binds = {"if_": ("track",), "result": ("track",)}
    wants = (Feature.TRACKS,)
    weight = 0
    english = "for each track in turn, if {if_}, {result}"

    def judge(self, code: Code) -> None:
        with code.block() as done, code.range(len(tracks_of(code))) as number, code.bind(track=number):
            done.go_if(code.over)
            with code.when(self.if_.emit(code)):
                self.result.award(code, code.ending(to_line(self)))
