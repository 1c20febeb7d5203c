"""Who plays the final, and with how much thought."""

from __future__ import annotations

from statistics import fmean

from engine import Agent, AlphaBeta, Mcts, Uct
from engine.learning.contest import choose_player
from evolve.chance import derive_seed
from evolve.judge.budget import Budget
from evolve.judge.evidence import Played
from evolve.judge.matches import Matches, with_effort
from evolve.judge.playtest import Playtest

FEWEST_ITERATIONS = 24
_ITERATIONS_TO_JUDGE = 64
"""A slow game may exceed `playtest.search_fuel` to have this many."""
_GAME_SHARE, _COSTLY_GAME_SHARE, _CONTEST_SHARE = 1 / 250, 1 / 125, 1 / 8
"""Of `playtest.total_fuel`. A game too slow for tree search gets fewer games with more fuel in each."""
_CONTEST_GAMES = 20
"""A contest may take the fuel of this many games, since with less it learns nothing about a costly one."""
_NODES_A_MOVE = 4
_SKILLED_PLIES = 200
"""Random games can be endless where skilled ones are not."""
_PROBES, _LARGEST_CORRECTION = 2, 4


def hold_contest(test: Playtest) -> None:
    """Picks the agent that suits the game, and gives it the fuel that tree search would take."""
    matches, budget = test.matches, test.budget
    matches.announce("a contest between players")
    affordable = budget.total_fuel * _GAME_SHARE / matches.iteration_fuel
    matches.uct = Uct(max(round(min(matches.uct.budget * budget.final_effort, affordable)), 1))
    if plies := _fit_tree_search(matches, budget):
        matches.tree_search, game_fuel = matches.agent, matches.game_fuel
    else:
        asked = budget.iterations * budget.final_effort * matches.iteration_fuel
        game_fuel = min(asked, budget.total_fuel * _COSTLY_GAME_SHARE)
        plies = min(matches.random_plies, _SKILLED_PLIES)
        matches.is_costly = True
    move_fuel = max(game_fuel / plies, 1)
    contest_fuel = min(
        max(budget.contest_fuel, _CONTEST_GAMES * game_fuel), budget.total_fuel * _CONTEST_SHARE
    )
    seed = derive_seed(test.seed, "contest")
    player = choose_player(test.evidence.game, move_fuel, contest_fuel, seed, budget.max_plies)
    matches.fuel, agent = matches.fuel + player.fuel, player.at(move_fuel)
    # An alpha-beta that has no time to defend may win the contest, but its self-play is a mere race.
    if matches.tree_search and (isinstance(agent, Mcts) or agent.budget < _NODES_A_MOVE * matches.branching):
        matches.player = "tree search"
    else:
        matches.player = player.name
        if isinstance(agent, Mcts):
            # A contest with little fuel can only guess the price of an iteration.
            most = _LARGEST_CORRECTION * game_fuel / matches.iteration_fuel
            agent = with_effort(agent, min(most / agent.budget, 1))
        # Its games can be far longer or shorter than those by which its fuel was reckoned.
        _, cost = _probe(matches, agent)
        effort = min(game_fuel / (cost * agent.budget), _LARGEST_CORRECTION if matches.is_costly else 1)
        matches.agent = with_effort(agent, effort)
        matches.game_fuel = cost * matches.agent.budget
    matches.is_myopic = matches.is_costly and not _sees_replies(matches, matches.agent)


def strong_agents(matches: Matches, effort: float) -> list[Agent]:
    """The judge's agent with more thought, and then tree search if that is another."""
    agent = with_effort(matches.agent, effort)
    if matches.tree_search is None or isinstance(agent, Mcts):
        return [agent]
    # An alpha-beta that overlooks replies loses quickly to itself, and that is no fault of the game's.
    return [agent] * _sees_replies(matches, agent) + [with_effort(matches.tree_search, effort)]


def _sees_replies(matches: Matches, agent: Agent) -> bool:
    return agent.budget >= (matches.branching**2 if isinstance(agent, AlphaBeta) else FEWEST_ITERATIONS)


def _fit_tree_search(matches: Matches, budget: Budget) -> float | None:
    """The length of its games, unless it can have too few iterations, or finishes no game."""
    most_fuel, most = budget.total_fuel * _GAME_SHARE, round(budget.iterations * budget.final_effort)
    if matches.iteration_fuel * FEWEST_ITERATIONS / 2 > most_fuel:
        return None
    fewest = min(_ITERATIONS_TO_JUDGE, most)
    trial = max(min(fewest, round(most_fuel / matches.iteration_fuel / 2)), 1)
    games, cost = _probe(matches, Mcts(trial))
    affordable = budget.search_fuel * budget.final_effort / cost
    iterations = round(min(max(affordable, fewest), most, most_fuel / cost))
    if iterations < min(FEWEST_ITERATIONS, most) or not any(game.finished for game in games):
        return None
    matches.agent, matches.game_fuel = Mcts(iterations), iterations * cost
    return max(fmean(game.plies for game in games), 1)


def _probe(matches: Matches, agent: Agent) -> tuple[list[Played], float]:
    """A few games, and what each unit of the agent's budget adds to a game's fuel."""
    before, games = matches.fuel, matches.play_alike(agent, _PROBES)
    return games, max(matches.fuel - before, 1) / _PROBES / agent.budget
