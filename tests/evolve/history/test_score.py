import pytest

from evolve.history import (
    EvidenceClaim,
    EvidenceItem,
    FilledHole,
    HistoricalEvidence,
    Location,
    Period,
    Provenance,
    Sighting,
    historical_score,
    nearness,
)

EVIDENCE = HistoricalEvidence(
    (
        EvidenceItem(
            "rules text", "A", 0.8, claims=(EvidenceClaim("custodial", True), EvidenceClaim("dice", False))
        ),
        EvidenceItem("depiction", "B", 0.3, claims=(EvidenceClaim("(place ... count:8)", True),)),
        EvidenceItem("historical account", "C", 0.5, claims=(EvidenceClaim("move Hop", False),)),
    )
)


def seen(longitude, year, confidence=1.0):
    return Sighting(Location("", 0, longitude), Period(year, year), "", None, confidence)


def test_nearness_halves_with_distance_and_time():
    near = nearness(Provenance((seen(0, -500),)), Provenance((seen(13.49, 1501), seen(90, 2000))), 0.3)
    assert (near.place, near.time, near.years) == (pytest.approx(0.5, abs=1e-3), 0.25, 2000)
    assert near.kilometres == pytest.approx(1500, abs=1)
    assert near.weight == pytest.approx(0.325, abs=1e-3)


def test_a_doubtful_sighting_counts_for_less():
    target = Provenance((seen(0, 100, 0.8), seen(170, 100, 0.2)))
    assert nearness(target, Provenance((seen(170, 100),)), 0).place == pytest.approx(0.25)


def test_a_game_without_place_or_date_is_weighed_by_its_rules_alone():
    assert nearness(Provenance((seen(0, 1),)), Provenance(), 0.4).weight == 0.4


def test_the_score_weighs_evidence_by_confidence_and_holes_by_their_support(seed):
    fillings = [
        FilledHole("8"),
        FilledHole(
            "(move Hop Orthogonal (between if:(is Occupied (between))) (to if:(is Empty (to))))", support=0.45
        ),
        FilledHole("(no Moves Next)", support=0.1),
        FilledHole(""),
    ]
    score = historical_score(EVIDENCE, seed("latrunculi"), fillings)
    assert (score.evidence, score.donors, score.likelihood) == pytest.approx((1.9 / 2.4, 0.275, 0.5))
    assert score.value == pytest.approx(2 / 3 * 1.9 / 2.4 + 0.275 / 3)
    backed = [[(each.item, each.met) for each in hole] for hole in score.holes]
    assert backed == [[(1, True)], [(2, False)], [], []]


def test_either_half_stands_alone(seed):
    donated = [FilledHole("8", support=0.2)]
    assert historical_score(HistoricalEvidence(), seed("ur"), donated).value == 0.2
    assert historical_score(EVIDENCE, seed("ur"), []).value == pytest.approx(0.5 / 2.4)
    assert historical_score(HistoricalEvidence(), seed("ur"), []).value == 1


def test_a_number_is_not_credited_with_the_same_number_in_another_ludeme(seed):
    fillings = [FilledHole("8", within="place"), FilledHole("8", within="rectangle")]
    assert [len(hole) for hole in historical_score(EVIDENCE, seed("latrunculi"), fillings).holes] == [1, 0]
