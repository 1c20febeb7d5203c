"""How often each rule fires. A rule has fired where a game cannot be played in the same way without it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from statistics import median

import ludemes
from engine import Game, PlayError, State
from evolve.analysis.subject import Findings, Subject
from evolve.brief.replays import Replay
from evolve.genome import calls
from evolve.judge.evidence import Played
from evolve.pruning.cuts import JOINERS, Cut, prune
from ludemes.catalogue import Ludeme, bind, to_line, to_syntax, walk
from ludemes.rulebook import Passage, explain_part
from ludemes.rules import Condition, End, GameRules, Moves
from ludemes.syntax import Labelled, Node

MOST_RULES, _MOST_PLIES = 30, 1200
_EFFECTS = ("then", "apply", "meta", "nextPhase")


def firing(subject: Subject, games: Sequence[Played]) -> Findings:
    """Endings are counted with the course of the game. A move that is the game's only kind always fires."""
    rules, cuts = subject.rules, list(_cuts(subject.rules))
    sample = games[: max(sum(plies <= _MOST_PLIES for plies in accumulate(each.plies for each in games)), 1)]
    found: dict[str, Findings] = {}
    with subject.load() as game:
        replays = [Replay(game, each) for each in sample]
        for part, rest in cuts[:MOST_RULES]:
            with suppress(ludemes.LudemeError, PlayError), ludemes.load(bind(rest, GameRules)) as without:
                entry = {
                    "code": to_line(part),
                    "english": _unwrapped(explain_part(rules, part)),
                    **_counts(replays, without),
                }
                # A define puts one rule in several places.
                if entry["games"] >= found.get(entry["code"], entry)["games"]:
                    found[entry["code"]] = entry
    return {
        "games": len(sample),
        "rules": list(found.values()),
        "left_out": len({to_line(part) for part, _ in cuts} - found.keys()),
    }


def _cuts(rules: GameRules) -> Iterator[tuple[Ludeme, Node]]:
    """Each move, effect and restriction that can be taken out, with the game that is left."""
    of_endings = {part.place for end in walk(rules) if isinstance(end, End) for part in walk(end)}
    by_place = {part.place: part for part in calls(rules) if part.place not in of_endings}
    offered: list[tuple[Node, Node]] = []

    def note(rest: Node, cut: Cut) -> bool:
        offered.append((cut.part.value if isinstance(cut.part, Labelled) else cut.part, rest))
        return False

    prune(to_syntax(rules), note)
    rests = {node.place: rest for node, rest in offered}
    for place, part in by_place.items():
        is_rule = isinstance(part, Moves | Condition) or part.form in _EFFECTS
        if place in rests and is_rule and part.form not in JOINERS:
            yield part, rests[place]


def _counts(replays: Sequence[Replay], without: Game) -> Findings:
    """The games in which it changed what happened, when it first did, and how often it changed the choice till then."""
    firsts, plies, other_choices = [], 0, 0
    for replay in replays:
        alike = 0
        for own, other in zip(replay.states, replay.states_in(without), strict=False):
            if _seen(own) != _seen(other):
                break
            alike, plies = alike + 1, plies + (not own.over)
            other_choices += len(own.moves()) != len(other.moves())
        if alike < len(replay.states):
            firsts.append(alike)
    return {
        "games": len(firsts),
        "first_move": round(median(firsts)) if firsts else None,
        "choices": round(other_choices / max(plies, 1), 3),
    }


def _unwrapped(passage: Passage) -> str:
    return "\n- ".join([passage.text, *map(_unwrapped, passage.bullets)])


def _seen(state: State) -> tuple[object, ...]:
    return state.mover, state.scores, state.ranks
