import ludemes
from engine import Uct
from evolve.genome import rules_of
from evolve.pruning.sample import Sample
from ludemes.syntax import parse

FULL = "(if (is Full) (result Mover Draw))"


def test_a_rule_that_fires_only_in_skilled_play_is_needed(placement):
    # A random first move seldom takes the corner, and an agent's always does.
    corner = "(if (and (= (count Moves) 1) (= (last To) 80)) (result Mover Win))"
    without = parse(placement(FULL, "(square 9)")).game
    with ludemes.load(rules_of(placement(f"{{{corner} {FULL}}}", "(square 9)"))) as game:
        scripts = game.match([Uct(200)] * 2, 1, record=True).transcripts
        assert len(scripts[0]) == 1
        assert Sample(game, (), 4, 100, 10**9).is_matched_by(without)
        assert not Sample(game, scripts, 4, 100, 10**9).is_matched_by(without)
