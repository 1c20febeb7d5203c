"""Asks for offspring and tells the search how they did, in a loop of your own and with your own scores."""

import sys
from pathlib import Path

import engine
import evolve
import ludemes


def score(specimen: evolve.Specimen) -> evolve.Verdict:
    """In place of a playtest: random games should end, and last about 30 plies."""
    try:
        with ludemes.load(specimen.game) as game:
            results = game.playouts(20, seed=0, fuel=10**8)
    except (ludemes.LudemeError, engine.PlayError):
        return evolve.Verdict(fitness=0)
    return evolve.Verdict(fitness=float(results.finished.mean() / (1 + abs(results.plies.mean() - 30) / 30)))


if __name__ == "__main__":
    config = sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("small.toml")
    with evolve.Breeder(config) as breeder:
        for generation in range(3):
            offspring = breeder.ask(4)
            # For ludogen's own verdicts, write breeder.tell(breeder.judge(offspring)).
            told = breeder.tell(offspring, map(score, offspring))
            best = max(told, key=lambda each: each.verdict.fitness)
            print(f"Generation {generation}: {best.name} scores {best.verdict.fitness:.2f}")
    print(best.game)
