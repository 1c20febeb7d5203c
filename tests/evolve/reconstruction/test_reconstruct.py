import csv
import json

import pytest

import evolve
import ludemes
from evolve.reconstruction.donors import lenders
from evolve.reconstruction.library import read_library
from evolve.reconstruction.problem import Problem
from evolve.workers.local import ThisProcess
from ludemes.catalogue import to_line
from ludemes.completion import read_partial
from ludogen.cli import main

LINES_ONLY = '(metadata (recon {(concept "Line" True) (concept "NumRows" 5)}))'
ENDS = {
    "Four": "(if (is Line 4) (result Mover Win))",
    "=Reworded": "(if (is Line 4) (result Next Loss))",
    "Avoid": "(if (is Line 3) (result Mover Loss))",
    "Never": "(if (is Line 9) (result Mover Win))",
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def library(tmp_path, placement):
    (folder := tmp_path / "library").mkdir()
    for number, (name, end) in enumerate(ENDS.items()):
        (folder / f"{number}.lud").write_text(placement(end).replace("Test", name))
    (folder / "broken.lud").write_text('(game "Broken" ("Unheard"))')
    return folder


@pytest.fixture
def partial(tmp_path, placement):
    def partial(end="[#]", board="(square 5)", more=""):
        (file := tmp_path / "old.lud").write_text(placement(end, board) + more)
        return file

    return partial


def evidence(folder, confidence, claim='supports = ["(result Mover Loss)"]'):
    text = f'[[evidence]]\nkind = "rules text"\nsource = "A tablet"\nconfidence = {confidence}\n{claim}\n'
    (file := folder / "found.toml").write_text(text)
    return file


def ends(result):
    return [to_line(each.rules.rules.end.rules) for each in result.completions]


def test_a_small_space_is_enumerated_and_alike_completions_count_once(partial, library):
    result = evolve.reconstruct(partial(), library=library)
    assert (result.exhaustive, result.tried, result.library) == (True, 4, 4)
    assert result.rejected == {"drawish": 1, "plays like a better one": 1}
    best, other = result.completions
    assert "(is Line 4)" in ends(result)[0]
    assert (best.alike, other.alike) == (1, 0)
    assert best.historical > other.historical
    assert sum(each.probability for each in result.holes[0].alternatives) == pytest.approx(1)
    assert [donor.name for donor in other.fillings[0].donors] == ["Avoid"]
    assert result.notes[0].startswith(
        "1 of the library's 5 files cannot be used:\n    broken.lud: unknown define"
    )


def test_evidence_reorders_and_certain_evidence_excludes(partial, library, tmp_path):
    likely = evolve.reconstruct(partial(), library=library, evidence=evidence(tmp_path, 0.8))
    assert (ends(likely)[0], len(likely.completions)) == (ENDS["Avoid"], 2)
    assert likely.holes[0].alternatives[0].text == ENDS["Avoid"]
    certain = evolve.reconstruct(partial(), library=library, evidence=evidence(tmp_path, 1))
    assert ends(certain) == [ENDS["Avoid"]]
    assert certain.rejected == {"against the evidence": 3}


def test_concepts_bind_and_one_that_is_not_understood_is_reported(partial):
    recon = '(metadata (recon {(concept "NumRows" 6) (concept "Grace" True)}))'
    result = evolve.reconstruct(partial(ENDS["Four"], "(square [5..7])", recon))
    assert [each.fillings[0].text for each in result.completions] == ["6"]
    assert result.rejected == {"against the concepts": 2}
    assert "Grace" in result.notes[0]


def test_a_concept_that_the_ludemes_alone_refute_costs_no_budget(partial, library):
    file = partial("(if [(is Full) | (is Pending) | (is Line 4)] (result Mover Win))", more=LINES_ONLY)
    assert len(evolve.reconstruct(file, budget=1).completions) == 1


def test_where_no_rule_is_known_a_neighbour_outranks_a_game_from_nowhere(library, tmp_path):
    origin = '(metadata (info {{(origin "This game was played in {}, around 1800.")}}))'
    (library / "2.lud").write_text((library / "2.lud").read_text() + origin.format("Sudan"))
    file = tmp_path / "bare.lud"
    file.write_text('(game "Bare" (players 2) (equipment [#]) (rules [#]))' + origin.format("Egypt"))
    rules = evolve.reconstruct(file, library=library).holes[1]
    assert rules.alternatives[0].donors[0].name == "Avoid"


@pytest.mark.slow
def test_a_large_space_is_evolved_the_same_with_any_workers(partial, library, placement):
    file = partial(board="(rectangle [4..6] [4..6])")
    one, two = (evolve.reconstruct(file, library=library, budget=14, seed=3, workers=n) for n in (1, 2))
    assert one == two
    assert not one.exhaustive
    assert one.tried == 14
    for each in one.completions:
        rows, columns, end = (filling.text for filling in each.fillings)
        frozen = placement(end, f"(rectangle {rows} {columns})").replace("Test", each.name)
        assert to_line(each.rules) == " ".join(frozen.split())
    points = [(each.historical, each.playability.score, each.pareto) for each in one.completions]
    for h, p, pareto in points:
        assert pareto != any(a >= h and b >= p and (a, b) != (h, p) for a, b, _ in points)
    assert [each.score for each in one.completions] == sorted(
        (e.score for e in one.completions), reverse=True
    )


def test_a_search_can_stop_at_the_first_playable_completion(partial, library):
    result = evolve.reconstruct(partial(), library=library, enough=1)
    assert (len(result.completions), result.exhaustive) == (1, False)


def test_the_cache_changes_nothing_and_follows_the_files(library, cache, monkeypatch):
    def read():
        found = read_library(library, [], ThisProcess().submit)
        return [(each.path, each.entry) for each in found.games], found.unreadable

    fresh = read()
    (file,) = cache.iterdir()
    with monkeypatch.context() as patch:
        patch.setattr("evolve.novelty.library._read", None)
        assert read() == fresh
    for damage in ("{", "[]", json.dumps({**json.loads(file.read_text()), "entries": {"a": 1}})):
        file.write_text(damage)
        assert read() == fresh
    (library / "0.lud").write_text((library / "0.lud").read_text().replace("Four", "Renamed"))
    assert read()[0][0][1].name == "Renamed"
    (defines := library / "more.def").write_text('(define "Unheard" (players 2))')
    assert "define" not in read_library(library, [defines], ThisProcess().submit).unreadable[0][1]


def run(capsys, *arguments):
    code = main(["reconstruct", *map(str, arguments), "--workers", "1"])
    return code, *capsys.readouterr()


@pytest.mark.slow
def test_the_command_writes_a_folder_like_a_runs_and_never_overwrites_one(partial, library, capsys):
    file = partial("(if [(is Line 4) | (is Line 3)] [#])")
    code, out, _ = run(capsys, file, "--library", library)
    folder = file.with_name("old-001")
    assert (code, (folder / "report.html").is_file()) == (0, True)
    assert str(folder / "games") in out
    rows = list(csv.DictReader((folder / "results.csv").read_text().splitlines()))
    assert sorted(folder / row["file"] for row in rows) == sorted((folder / "games").iterdir())
    for row in rows:
        with ludemes.load(folder / row["file"]) as game:
            assert game.name == row["name"]
            assert f"(if {row['hole_1']} {row['hole_2']})" in game.endings
    assert not any(cell.startswith("=") for row in rows for cell in row.values())

    before = (folder / "results.csv").stat().st_mtime_ns
    code, _, error = run(capsys, file, "--library", library, "--out", folder)
    assert (code, "already holds" in error, (folder / "results.csv").stat().st_mtime_ns) == (2, True, before)
    assert {why for _, why in read_library(folder, [], ThisProcess().submit).unreadable} == {
        "it is itself a reconstruction, which must not vouch for another"
    }


@pytest.mark.parametrize(
    ("end", "why"),
    [
        (
            "(if (is Line [8 | 9]) (result Mover Win))",
            "2 drawish, as in: 100% of random games have no winner",
        ),
        (
            "(if (is Connected [#]) (result Mover Win))",
            "no game in the library has anything for (is Connected [#]",
        ),
        ("(if (is Lin [3 | 4]) (result Mover Win))", "old.lud:1:"),
    ],
)
def test_a_file_with_no_playable_completion_says_why(partial, library, capsys, end, why):
    code, _, error = run(capsys, partial(end), "--library", library)
    assert code == 1
    assert why in error


@pytest.mark.parametrize(
    ("end", "flags", "message"),
    [
        (ENDS["Four"], [], "has no holes"),
        ("[#]", ["--budget", "0"], "budget must be at least 1"),
        ("[#]", ["--library", "nowhere"], "The library nowhere does not exist"),
        ("[#]", ["--evidence", "none.toml"], "none.toml"),
        ("[#]", ["--ruleset", "Other"], 'no ruleset "Other"'),
    ],
)
def test_bad_input_is_named_and_leaves_no_folder(partial, capsys, end, flags, message):
    file = partial(end)
    code, _, error = run(capsys, file, *flags)
    assert (code, message in error, file.with_name("old-001").exists()) == (2, True, False)


@pytest.mark.parametrize("end", ["[#]", "(if (is Line [#]) (result Mover Win))"])
def test_a_borrowed_part_takes_the_numbers_that_the_evidence_gives(partial, library, tmp_path, end):
    five = evidence(tmp_path, 1, 'supports = ["(is Line 5)"]')
    result = evolve.reconstruct(partial(end, "(square 7)"), library=library, evidence=five)
    assert "(is Line 5)" in ends(result)[0]
    assert all(each.refigured and each.donors for each in result.holes[0].alternatives)


def test_a_donor_that_has_the_evidences_numbers_is_credited_alone(partial, library, tmp_path):
    four = evidence(tmp_path, 1, 'supports = ["(is Line 4)"]')
    result = evolve.reconstruct(partial(), library=library, evidence=four)
    own = next(each for each in result.holes[0].alternatives if each.text == ENDS["Four"])
    assert ([donor.name for donor in own.donors], own.refigured) == (["Four"], False)


FROM_HAND = """(game "Hands" (players 2) (equipment {(board (square 5)) (hand Each) (piece "Disc" Each)})
    (rules (start %s) (play (move (from (handSite Mover)) (to (sites Empty))))
    (end {(if (is Line 3) (result Mover Win)) (if (no Moves Next) (result Mover Draw))})))"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "concept"),
    [
        ("[#]", '"NumStartComponents" 22'),
        ('(place "Disc" "Hand" count:[#])', '"NumStartComponentsPerPlayer" 11'),
        ("[#]", '"NumStartComponentsHand" minValue:22'),
        ("[#]", '"NumStartComponents" minValue:21 maxValue:23'),
    ],
)
def test_a_borrowed_count_is_mended_to_meet_a_concept(tmp_path, start, concept):
    (library := tmp_path / "library").mkdir()
    (library / "six.lud").write_text(FROM_HAND % '(place "Disc" "Hand" count:6)')
    (file := tmp_path / "old.lud").write_text(
        FROM_HAND % start + f"(metadata (recon {{(concept {concept})}}))"
    )
    (only,) = evolve.reconstruct(file, library=library).completions
    assert to_line(only.rules.rules.start) == '(start (place "Disc" "Hand" count:11))'
    assert only.credits == ["Hands (with other numbers)"]
    assert not evolve.reconstruct(file, library=library, budget=1).exhaustive


@pytest.mark.slow
def test_a_donor_with_the_wanted_concepts_is_nearer(tmp_path):
    file = tmp_path / "bare.lud"
    file.write_text(
        '(game "B" (players 2) (equipment [#]) (rules [#])) (metadata (recon (concept "Sow" True)))'
    )
    problem = Problem(read_partial(file))
    games = read_library(None, [], ThisProcess().submit)
    ranked, _ = lenders(problem.sketch, problem.provenance, problem.concepts, games, 0)
    sows = ["(sow" in each.game.entry.text for each in ranked]
    assert sows[0]
    assert sows == sorted(sows, reverse=True)
