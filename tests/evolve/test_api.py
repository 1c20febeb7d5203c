import csv
from pathlib import Path

import pytest

import engine
import evolve
import ludemes
from tests.judging import BRIEF, LENIENT, as_toml

SEEDS = Path(__file__).parents[2] / "seeds"
YAVALATH = SEEDS / "yavalath.lud"
QUICK = BRIEF | LENIENT | {"playtest.final_games": 24}


def centre_openings(evidence):
    return evolve.Estimate.share(
        sum(game.targets[0] == 30 for game in evidence.transcripts), len(evidence.transcripts)
    )


def test_a_metric_of_ones_own_is_reported_weighed_and_limited():
    plain = evolve.measure(YAVALATH, settings=QUICK)
    weighed = evolve.measure(YAVALATH, settings=QUICK, metrics=[evolve.Metric("centre", centre_openings)])
    limited = evolve.measure(
        YAVALATH, settings=QUICK, metrics=[evolve.Metric("centre", centre_openings, least=0.9)]
    )
    assert weighed.viable
    assert weighed.estimates["centre"].games == 24
    assert weighed.metrics["centre"] < 0.5
    assert weighed.fitness < plain.fitness
    assert (limited.reason, limited.detail.split()[0]) == ("out of limits", "centre")


def test_targets_and_limits_come_from_settings():
    near, far = (
        evolve.measure(YAVALATH, settings=QUICK | {"targets.duration": ends}) for ends in ([10, 40], [90, 99])
    )
    assert near.fitness > far.fitness
    assert evolve.measure(YAVALATH, settings=QUICK | {"limits.max_duration": 13}).reason == "too long"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: evolve.Metric("two words", len), "a word"),
        (lambda: evolve.Metric("x", len, target=(1, 0)), "low, high"),
        (lambda: evolve.Metric("x", len, weight=-1), "negative"),
        (lambda: evolve.measure(YAVALATH, metrics=[evolve.Metric("drama", len)]), "already a metric"),
        (
            lambda: evolve.measure(
                YAVALATH, settings=QUICK, metrics=[evolve.Metric("x", lambda _: float("nan"))]
            ),
            "gave nan",
        ),
    ],
)
def test_a_bad_metric_is_refused(make, message):
    with pytest.raises(ValueError, match=message) as raised:
        make()
    assert isinstance(raised.value, engine.LudogenError)


@pytest.mark.slow
@pytest.mark.usefixtures("brief_contests")
def test_a_run_takes_a_metric_to_its_workers_and_its_table(tmp_path):
    config = tmp_path / "run.toml"
    config.write_text(
        f"seed_games = ['{YAVALATH}', '{SEEDS / 'hex.lud'}']\noffspring = 8\nworkers = 1\n"
        "variation.max_sites = 64\nshipped_games = false\n" + as_toml(BRIEF | LENIENT)
    )
    sites = evolve.Metric("sites", lambda evidence: len(evidence.game.board), weight=0)
    with (evolve.evolve(config, metrics=[sites]) / "results.csv").open() as table:
        rows = list(csv.DictReader(table))
    assert rows
    for row in rows:
        assert float(row["sites"]) >= 16
        assert float(row["fitness_low"]) <= float(row["fitness"]) <= float(row["fitness_high"])
        assert row["duration_games"] == "8"
    with pytest.raises(evolve.RunError, match="ZeroDivisionError"):
        evolve.evolve(config, metrics=[evolve.Metric("broken", lambda _: 1 / 0)])


def test_a_metric_that_gives_no_number_is_named():
    with pytest.raises(TypeError, match="the metric mood gave 'good'"):
        evolve.measure(YAVALATH, settings=QUICK, metrics=[evolve.Metric("mood", lambda evidence: "good")])


def test_measure_reads_a_game_as_ludemes_does_and_takes_settings_as_a_mapping(tmp_path, placement):
    items = '{(item "Small" <3> "")* (item "Large" <4> "")}'
    metadata = '(rulesets {(ruleset "Ruleset/Roomy" {"Size/Large"})})'
    text = placement('("Three")', "(square <Size:side>)") + f'(option "Size" <Size> args:{{<side>}} {items})'
    (file := tmp_path / "game.lud").write_text(text + metadata)
    (defines := tmp_path / "three.def").write_text('(define "Three" (if (is Line 3) (result Mover Win)))')
    sites = evolve.Metric("sites", lambda evidence: len(evidence.game.board))

    def measured(game=file, **reading):
        return evolve.measure(game, settings={"limits.min_duration": 99}, metrics=[sites], **reading)

    assert measured(defines=defines).metrics["sites"] == 9
    large = measured(defines=[defines], options=["Size/Large"])
    assert (large.metrics["sites"], large.reason) == (16, "too short")
    assert large == measured(defines=defines, ruleset="Roomy")
    with pytest.raises(ValueError, match="has had its options chosen"):
        measured(ludemes.read(file, defines=defines), options=["Size/Large"])


def test_an_installation_that_cannot_write_reports_is_found_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setattr("evolve.pages.entry_points", lambda **_: ())
    holed, out = tmp_path / "holed.lud", tmp_path / "out"
    holed.write_text(YAVALATH.read_text().replace("(hex 5)", "(hex [4 | 5])"))
    with pytest.raises(evolve.RunError, match="Install it again"):
        evolve.reconstruct(holed, out)
    with pytest.raises(evolve.RunError, match="Install it again"):
        evolve.evolve(SEEDS.parent / "runs/quickstart.toml", out, settings={"seed_games": YAVALATH})
    assert not out.exists()
