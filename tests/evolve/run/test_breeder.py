import pytest

import engine
import evolve
from tests.tiny_runs import cheaply, project

pytestmark = pytest.mark.slow


class Fittest(list):
    tell = list.append

    def parents(self, rng):
        return (max(self, key=lambda each: each.verdict.fitness),) * 2


@pytest.fixture
def config(tmp_path):
    return project(tmp_path)


def test_the_same_calls_give_the_same_games_on_two_workers(config):
    def history(workers):
        with cheaply(workers), evolve.Breeder(config, settings={"limits.min_duration": 99}) as breeder:
            told = breeder.tell(breeder.judge(breeder.ask(2)))
            told += breeder.judge(breeder.breed([(told[0], breeder.seeds[1])]))
        assert told[2].parents[0] == told[0].number
        return [(each.name, str(each.game), each.verdict, each.novelty) for each in told]

    assert (found := history(workers=False)) == history(workers=True)
    assert any("duration" in verdict.metrics for _, _, verdict, _ in found)


def test_ones_own_verdicts_steer_the_search_and_bad_output_is_counted(config):
    own = [evolve.Algorithm("fittest", Fittest), evolve.Operator("own", lambda *_: "nonsense")]
    own.append(evolve.Descriptor("liked", lambda game, metrics: metrics["drama"] > 0.5))
    settings = {"search.algorithm": "fittest", "limits.min_duration": 99}
    with cheaply(), evolve.Breeder(config, settings=settings, plug_ins=own) as breeder:
        offspring = breeder.ask(4)
        assert [each.verdict.reason for each in offspring] == ["unjudged"] * 4
        verdicts = [evolve.Verdict(fitness=score, metrics={"drama": score}) for score in (0.1, 0.2, 0.9, 0.3)]
        told = breeder.tell(offspring, verdicts)
        assert [each.labels["liked"] for each in told] == ["no", "no", "yes", "no"]
        assert breeder.ask()[0].parents[0] == offspring[2].number
        assert breeder.dropped["bad output"] > 0


def test_misuse_is_refused_and_changes_nothing(config):
    settings = {"limits.min_duration": 99}
    with cheaply(), evolve.Breeder(config, settings=settings) as breeder:
        one, good = breeder.ask(), [evolve.Verdict(fitness=0.5)]
        with evolve.Breeder(config, settings=settings | {"seed": 5}) as other:
            foreign = other.ask()
        for call, message in [
            (lambda: breeder.tell(one), "has no verdict"),
            (lambda: breeder.tell(one, []), "1 offspring, and 0 verdicts"),
            (lambda: breeder.tell(one, [0.5]), "expected verdicts such as"),
            (lambda: breeder.tell(one, [evolve.Verdict(fitness=7)]), "from 0 to 1"),
            (lambda: breeder.judge(one + one), "judged only once"),
            (lambda: breeder.tell(breeder.seeds), "told only once"),
            (lambda: breeder.judge(foreign), "from another breeder"),
            (lambda: breeder.judge(one[0]), "a list of specimens"),
            (lambda: breeder.breed([one]), "a mother and a father"),
            (other.ask, "closed"),
        ]:
            with pytest.raises(engine.LudogenError, match=message):
                call()
        assert breeder.tell(breeder.judge(one), good)[0].verdict.fitness == 0.5
