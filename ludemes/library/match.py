"""Matches: several games, played one after another for a running score."""

from __future__ import annotations

from engine.machine import OFF, results
from engine.machine.play import tally
from engine.machine.play.tally import MOST_GAMES, TALLY
from engine.machine.play.turn import TOO_LONG
from engine.machine.state.fields import ACTIVE, ENDING, LOSERS, NO_ENDING, RANK, SEAT, WINNERS
from engine.wasm import Label, Value, Variable, as_value, choose
from ludemes.catalogue import to_line
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets, sentences
from ludemes.library.arguments import as_tuple, number_or
from ludemes.library.base import Number, Rule
from ludemes.library.code import Code
from ludemes.library.game import Players
from ludemes.library.roles import Role, player_number
from ludemes.library.rules.end import End, EndIf, Outcome, Result


@ludeme("matchScore")
class MatchScore(Number):
    """A player's score from the finished games of the match. Outside a match it is -1."""

    who: Fixed[Role]

    weight = 0
    english = "{who:whose} match score"

    def emit(self, code: Code) -> Value:
        if not code.uses(TALLY):
            self.warn(code, "(matchScore ...) is used outside a match, so it is -1")
            return as_value(OFF)
        player = code.owner(player_number(code, self.who))
        return choose(player == 0, 0, code[TALLY][player])


@ludeme("subgame")
class Subgame(Rule):
    """The game in the file of this name, perhaps with one option chosen.

    Its winner scores `result`, or else 1. `next` numbers the subgame to follow, from 0; otherwise they go round.
    """

    name: str
    option: str | None = None
    next_: Named[Number | None] = None
    result: Named[Number | None] = None

    weight = 0
    english = (
        "play {name}[, with the option {option}]; its winner scores {result|1}[, and the game to follow "
        "is number {next_}]"
    )

    def award_points(self, code: Code) -> None:
        with results.each_player(code) as player:
            has_swapped = code[SEAT][player] != player
            code.quirk_if(has_swapped, "a match scores by colour, even after players have swapped seats")
            points = code.variable(tally.usual_points(code, player))
            if self.result is not None:
                with code.when(tally.has_won(code, player)):
                    points.set(self.result.emit(code))
            code[TALLY][player] += points
        code[TALLY][0] += 1


@ludeme("games")
class Games(Rule):
    """The games of a match. It starts with the first."""

    subgames: Subgame | tuple[Subgame, ...]

    weight = 0

    def in_english(self, say: Narrator) -> str:
        games = (f"game {number}: {say(game)}" for number, game in enumerate(as_tuple(self.subgames)))
        return bullets("these games are played in turn, round and round unless one says otherwise", games)


@ludeme("match")
class MatchRules(Rule):
    """Games played in turn. The end rules are tested after each game, and the first win ends the match."""

    name: str
    players: Players | None = None
    games: Games
    end: End

    weight = 0
    unspoken = ("name",)

    def subgames(self) -> tuple[Subgame, ...]:
        subgames: tuple[Subgame, ...] = as_tuple(self.games.subgames)
        if not subgames:
            raise self.games.error("the match has no games", 'give at least one (subgame "Name")')
        return subgames

    def settle(self, code: Code, number: int) -> Value:
        """Writes `tally.SETTLE` for the subgame with this number."""
        subgames = self.subgames()
        subgames[number].award_points(code)
        tally.show_as_scores(code)
        _MatchEnd(code).judge(self.end)
        tally.take_scores(code)
        following = code.variable(number)
        with code.when(~code.over):
            chosen = number_or(code, subgames[number].next_, (number + 1) % len(subgames))
            following.set(code.checked(chosen, len(subgames), "a next: names a subgame that the match lacks"))
        return following

    def in_english(self, say: Narrator) -> str:
        rules = (say.at_end()(rule) for rule in as_tuple(self.end.rules))
        players = say(self.players or Players(players=2))
        check = "after each game, check whether the match is over"
        return sentences(players, say(self.games), bullets(check, rules))


class _MatchEnd:
    """Applies a match's end rules. Their results differ from a game's: all who win at once come first."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._winners: Variable = code.variable(0)
        self._ending: Variable = code.variable(NO_ENDING)

    def judge(self, end: End) -> None:
        code = self._code
        self._reopen()
        for rule in as_tuple(end.rules):
            if isinstance(rule, EndIf):
                with code.block() as decided:
                    self._decide(rule, decided)
            else:
                rule.judge(code)
        with code.when(self._winners != 0):
            self._rank()
        with code.when((self._ending != NO_ENDING) & ~code.over):
            results.draw(code, code.ending(TOO_LONG))
            code[ENDING].set(self._ending)
        with code.when((code[TALLY][0] >= MOST_GAMES) & ~code.over):
            results.draw(code, code.ending(TOO_LONG))
        results.close_block(code)

    def _reopen(self) -> None:
        code = self._code
        code[ENDING].set(NO_ENDING)
        code[ACTIVE].set((2 << code.setup.players) - 2)
        code[WINNERS].set(0)
        code[LOSERS].set(0)
        with results.each_player(code) as player:
            code[RANK][player] = 0

    def _decide(self, rule: EndIf, decided: Label) -> None:
        code = self._code
        with code.when(rule.condition.emit(code)):
            for case in as_tuple(rule.cases):
                self._decide(case, decided)
            if isinstance(rule.result, Result):
                self._note(rule.result, code.ending(to_line(rule)))
            elif rule.result is not None:
                rule.result.award(code, code.ending(to_line(rule)))
            elif rule.cases is None:
                raise rule.error("this end rule has no result", "add one, such as (result P1 Win)")
            decided.go()

    def _note(self, result: Result, ending: int) -> None:
        code, players = self._code, self._code.setup.players
        if result.outcome is Outcome.Loss:
            result.warn(code, "a Loss does not end a match: give the other player a Win")
            return
        everyone = result.who.fixed_number(players) == code.setup.shared
        is_win = result.outcome is Outcome.Win
        if result.who.startswith("Team") or (everyone if is_win else result.outcome is not Outcome.Draw):
            raise result.unsupported(f"{result.who} {result.outcome} at the end of a match")
        who = code.let(player_number(code, result.who))
        with code.when(results.is_active(code, who) | everyone):
            with code.when(self._winners == 0):
                self._ending.set(ending)
            if is_win:
                self._winners.set(self._winners | (1 << who))

    def _rank(self) -> None:
        code = self._code
        count = code.let(self._winners.bit_count())
        code.quirk_if(count > 1, "several players win the match at once, and each is ranked first")
        with results.each_player(code) as player:
            code[RANK][player] = choose(self._winners.bit(player), 2, 2 * (1 + code.setup.players - count))
        code[ACTIVE].set(0)
        code[ENDING].set(self._ending)
