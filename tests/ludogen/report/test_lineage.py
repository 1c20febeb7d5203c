"""Every parent and seed that a report names for 200 offspring, against what a spy saw variation do.

The spy knows nothing of origins. It sees each graft, and follows the forms of ludemes from game to game.
"""

import pickle
import re
from collections import Counter
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

import evolve
import ludemes
from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.config import Config
from evolve.genome import canonical, kept_calls, rules_of
from evolve.judge.verdict import Verdict
from evolve.output.files import game_text
from evolve.output.store import Store
from evolve.search.mating import Mating
from evolve.variation import Variation, toolbox
from ludemes.catalogue import bind, replace_at, to_line, walk
from ludemes.rules import Condition, GameRules, Moves, Region
from ludemes.variation import every_ludeme
from ludogen.report.heredity import heredity
from ludogen.report.overview import overview

pytestmark = pytest.mark.slow

SEEDS = ["snort", "havannah", "clobber", "hex", "yavalath", "konane"]
OFFSPRING = range(len(SEEDS), len(SEEDS) + 200)
MADE = "made by an edit"
GLUE = {"and", "or", "not", "if", "do", "priority", "forEach Site", "forEach Piece", "xor"}
GLUE |= {"difference", "union", "intersection", "expand", "sites Around"}


def forms(value):
    return Counter(node.form for node in every_ludeme(value))


def live_sources(seen):
    """Those of the game's moves and tests, and of the regions in them."""
    rules = [node for node in walk(rules_of(seen.text)) if isinstance(node, Moves | Condition)]
    live = {
        part.form for rule in rules for part in walk(rule) if isinstance(part, Moves | Condition | Region)
    }
    return {form: seen.sources[form] for form in live if form}


def sources_after(sources, fathers_sources, before, graft, after):
    """For each form, all that its ludemes may have come from. One that the graft left as it was stays as it was."""
    replaced = None if graft.connective else graft.point.value
    left = {*every_ludeme(replaced), graft.value if type(graft.value) is type(replaced) else None}
    grafted = {node.form for node in every_ludeme(graft.value) if node not in left}
    found, had = {}, forms(before)
    for form, count in forms(after).items():
        found[form] = set(sources.get(form, ()))
        if form in grafted or count > had[form]:
            found[form] |= fathers_sources.get(form, {MADE}) if graft.donor else {MADE}
    return found


def pruned(rules):
    """Without its first way to end, as if that were idle."""
    endings = rules.rules.end and rules.rules.end.rules
    if not isinstance(endings, tuple):
        return Evaluation(Verdict())
    lean = replace_at(rules, ("rules", "end", "rules", 0), None)
    return Evaluation(Verdict(), pruned=canonical(lean), kept=kept_calls(rules, lean))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Each parent is read back from the store, and goes to breeding by pickle, as it would to a worker."""
    folder, rng, grafts = tmp_path_factory.mktemp("lineage"), Random(0), []
    seen, real_graft = {}, toolbox.graft

    def spy(rules, graft, *settings):
        grafts.append((rules, graft, real_graft(rules, graft, *settings)))
        return grafts[-1][-1]

    def accepted(text):
        """The grafts that lead to this text, less those that a limit turned down."""
        chain = []
        for before, graft, after in reversed(grafts):
            if to_line(after) == text:
                chain.insert(0, (before, graft, after))
                text = to_line(before)
        return chain

    with Store.create(folder / "run.db") as store, pytest.MonkeyPatch.context() as patch:
        patch.setattr(toolbox, "graft", spy)
        for number, name in enumerate(SEEDS):
            rules = bind(ludemes.read(Path(__file__).parents[3] / f"seeds/{name}.lud").game, GameRules)
            store.add(
                Candidate(Proposal(number, canonical(rules), number), Evaluation(Verdict()), True, name)
            )
            sources = {form: {number} for form in forms(rules)}
            seen[number] = SimpleNamespace(
                sources=sources, ancestors={number}, family=number, text=canonical(rules)
            )
        for number in OFFSPRING:
            mother, father = (rng.randrange(rng.choice([len(SEEDS), number])) for _ in range(2))
            parents = [store.candidate(parent).individual() for parent in (mother, father)]
            grafts.clear()
            proposal = pickle.loads(pickle.dumps(Mating(number, *parents, number, Variation()))).proposal()
            evaluation = pruned(rules_of(proposal.text)) if number % 3 == 0 else Evaluation(Verdict())
            store.add(Candidate(proposal, evaluation, True, f"G{number}").with_own_family(store.seeds()))

            chain, sources = accepted(proposal.text), seen[mother].sources
            assert to_line(chain[0][0]) == seen[mother].text
            for step in chain:
                sources = sources_after(sources, seen[father].sources, *step)
            donors = [graft.donor for _, graft, _ in chain if graft.donor]
            assert all(to_line(donor) == seen[father].text for donor in donors)
            used = list(dict.fromkeys([mother, father] if donors else [mother]))
            text = evaluation.pruned or proposal.text
            seen[number] = SimpleNamespace(
                sources={form: sources[form] for form in forms(rules_of(text))},
                ancestors={number}.union(*(seen[parent].ancestors for parent in used)),
                parents=used,
                offered=father,
                donors={father} if donors else set(),
                steps=len(chain),
                text=text,
            )
    return SimpleNamespace(folder=folder, seen=seen)


def check_seeds(credited, seen, games):
    """No seed that cannot have given a rule. Every rule that only one seed can have given is a credited seed's."""
    assert set(credited) <= set().union(*live_sources(seen).values()), "a seed gave nothing"
    sure = {form for form, sources in live_sources(seen).items() if len(sources) == 1 and MADE not in sources}
    assert sure - GLUE <= {form for seed in credited for form in games[seed].sources}


def check_none_is_needless(credited, seen, games):
    """Each seed has a kind of rule in the game that the other credited seeds lack."""
    for seed in credited:
        others = {form for other in credited if other != seed for form in games[other].sources}
        assert set(live_sources(seen)) & set(games[seed].sources) - others


def test_every_parent_and_seed_that_the_report_names_is_one_that_variation_used(run):
    number_of = {name: number for number, name in enumerate(SEEDS)} | {
        f"G{number}": number for number in OFFSPRING
    }

    def numbers(names, separator):
        return [number_of[name] for name in names.split(separator) if name]

    records = {record["candidate"]: record for record in evolve.records(run.folder)}
    with Store.open(run.folder / "run.db") as store:
        games = list(store.candidates())
        config = Config(seed_games=SEEDS, search={"algorithm": "unselected"})
        pages = overview(store, games, config, lambda items, _: items)["games"]
        for number in OFFSPRING:
            seen, page, record = run.seen[number], pages[number], records[number]
            credits = re.search(
                r'"Bred from (.*?)\.(?: It has live rules from (.*?)\.)? Its closest',
                game_text(store, games[number]),
            )
            assert list(page["parents"]) == numbers(record["parents"], "; ") == seen.parents
            assert numbers(credits[1], " and ") == seen.parents
            assert page["live"] == numbers(record["live_seeds"], "; ") == numbers(credits[2] or "", " and ")
            check_seeds(page["live"], seen, run.seen)
            check_none_is_needless(page["live"], seen, run.seen)
            assert page["family"] == number_of[record["family"]]
            assert page["family"] in (page["live"] or seen.ancestors)
            assert {source for source, _, _ in page["origins"]} <= seen.ancestors
            assert len(page["operators"]) == seen.steps
            changes = heredity(games[number], games[seen.parents[0]], in_english=False)
            assert {change["donor"] for change in changes if change["cause"] == "crossover"} == seen.donors
    # The run has the cases that tell a record from a guess.
    assert sum(len(pages[number]["live"]) > 1 for number in OFFSPRING) > 40
    assert sum(not run.seen[number].donors for number in OFFSPRING) > 40


@pytest.mark.parametrize("trusts_unused_father", [False, True])
def test_a_guess_from_the_rules_alone_would_be_caught(run, trusts_unused_father):
    """The guess adds each ancestral seed that has one of the game's rules too."""

    def guess(seen):
        ancestors = seen.ancestors | (run.seen[seen.offered].ancestors if trusts_unused_father else set())
        rules = {node for node in walk(rules_of(seen.text)) if isinstance(node, Moves | Condition)}
        seeds = [seed for seed in ancestors if seed not in OFFSPRING]
        return [seed for seed in seeds if not rules.isdisjoint(walk(rules_of(run.seen[seed].text)))]

    with Store.open(run.folder / "run.db") as store, pytest.raises(AssertionError, match="gave nothing"):
        for number in OFFSPRING:
            live = store.candidate(number).live_seeds(store.seeds())
            check_seeds([*live, *guess(run.seen[number])], run.seen[number], run.seen)
