"""Growing from what a library has in the same context."""

from collections import Counter
from contextlib import suppress
from random import Random

from ludemes.catalogue import bind, to_line
from ludemes.library.game import GameRules
from ludemes.syntax import parse_node
from ludemes.variation import NO_USAGE, Refused, Usage
from ludemes.variation.growing import Grower
from ludemes.variation.points import mutation_points

RARE, PLAIN = "(is Even (count Groups))", "(is Line 4)"


def game(placement, test, **parts):
    return bind(parse_node(placement(f"(if {test} (result Mover Win))", **parts)), GameRules)


def point_of(rules, text):
    return next(
        each for each in mutation_points(rules) if each.value is not None and to_line(each.value) == text
    )


def offered(rules, *library):
    context = point_of(rules, PLAIN).scope.context
    return {to_line(each.value): each.weight for each in Usage(library).examples(context, rules)}


def test_the_library_leads_and_declarations_keep_a_share(placement):
    rules, library = game(placement, PLAIN), [game(placement, RARE, board=f"(hex {n})") for n in range(3, 9)]

    def grown(usage):
        grower, found = Grower(rules, Random(0), usage), Counter()
        for _ in range(100):
            with suppress(Refused):
                found[to_line(grower.grow(point_of(rules, PLAIN)))] += 1
        return found

    with_library = grown(Usage(library))
    assert 40 < with_library[RARE] < 80
    assert len(with_library) > 8
    assert RARE not in grown(NO_USAGE)


def test_a_context_is_seen_through_and_but_not_through_not_or_into_a_move(placement):
    library = [
        game(placement, f"(and (is Loop) (not {RARE}))"),
        game(placement, "(is Full)", play="(move Add (to (sites Empty) if:(is Odd (count Moves))))"),
    ]
    assert set(offered(game(placement, PLAIN), *library)) == {
        f"(and (is Loop) (not {RARE}))",
        "(is Loop)",
        f"(not {RARE})",
        "(is Full)",
    }


def test_a_rule_that_needs_what_the_game_lacks_or_favours_a_player_is_not_offered(placement):
    tests = [
        "(>= (score Mover) 3)",
        "(is Pending)",
        '(is In 0 (sites "Home"))',
        "(no Pieces P1)",
        "(is Loop)",
    ]
    assert list(offered(game(placement, PLAIN), *(game(placement, test) for test in tests))) == ["(is Loop)"]


def test_a_rule_from_a_game_of_other_means_weighs_less(placement):
    stepping = game(placement, "(is Full)", play="(forEach Piece (move Step (to if:(is Empty (to)))))")
    weights = offered(game(placement, PLAIN), stepping, game(placement, "(is Loop)"))
    assert weights["(is Full)"] < weights["(is Loop)"] / 2
