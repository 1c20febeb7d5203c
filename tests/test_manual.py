"""The README and docs/: their examples work, their links lead somewhere, and they name all that is public."""

import ast
import doctest
import inspect
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import textwrap
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from types import UnionType

import pytest
import tomli_w
from markdown_it import MarkdownIt

import engine
import evolve
import ludemes
from engine.optimiser.lookahead import thaw
from evolve.config import load_config
from evolve.history.evidence_files import read_evidence
from evolve.judge import metrics
from ludemes import testing
from ludemes.library.conditions.sites import IsEmpty
from ludemes.variation import operators
from ludemes.variation.compound import goals
from ludogen.cli import ludogen, main
from tests import judging

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *MANUAL]

EXCERPTS = {
    each.__name__: each
    for each in (IsEmpty, metrics.basics.branching, operators.drop_item, goals.punish_goal, thaw)
}
"""What the manual quotes from the source."""
BRIEF = judging.as_toml(judging.BRIEF).splitlines()
BUDGETS = {
    "evolve.measure": {"settings": BRIEF},
    "evolve.evolve": {"settings": [*BRIEF, "seed_games=['seeds/squava.lud']", "offspring=1", "workers=1"]},
    "evolve.reconstruct": {"budget": 2, "library": "donors"},
    "engine.tune_advisors": {"fuel": 1_000_000},
    "engine.learn_patterns": {"fuel": 1_000_000},
}
"""The arguments that are added to the examples' calls."""


@cache
def text(page):
    return page.read_text(encoding="utf-8")


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(text(page))


def inline(page, *kinds):
    return [each for token in tokens(page) for each in token.children or () if each.type in kinds]


def fences(page, *languages):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info in languages]


def examples(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(fences(page, language), 1)
    ]


@pytest.fixture(scope="module")
def readers_folder(tmp_path_factory):
    """A checkout's games, a finished run, and each file that the manual has its reader save."""
    folder = tmp_path_factory.mktemp("manual")
    for name in ("seeds", "runs/reconstructions"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*-[0-9][0-9][0-9]"))
    shutil.copytree(ROOT / "tests/evolve/run/format-1/run", folder / "runs/quickstart-001")
    shutil.copy(ROOT / "runs/quickstart.toml", folder / "runs")
    (folder / "donors").mkdir()
    shutil.copy(ROOT / "seeds/senet.lud", folder / "donors")
    assert main(["init", str(folder / "my-games")]) == 0
    for page in PAGES:
        for block in fences(page, "lud"):
            if named := re.match(r"// (\S+\.lud)\n", block):
                (folder / named[1]).write_text(block, encoding="utf-8")
    return folder


@pytest.fixture
def as_a_reader(readers_folder, monkeypatch):
    monkeypatch.chdir(readers_folder)
    monkeypatch.setenv("XDG_CACHE_HOME", str(readers_folder / "cache"))


def is_excerpt(block):
    return isinstance(ast.parse(block).body[0], ast.ClassDef | ast.FunctionDef)


def script_of(page):
    """Without the SLURM example, which needs a cluster."""
    blocks = [each for each in fences(page, "python") if not is_excerpt(each) and "SLURMCluster" not in each]
    script = ast.parse("\n".join(blocks))
    for call in ast.walk(script):
        if isinstance(call, ast.Call):
            budgets = BUDGETS.get(ast.unparse(call.func), {})
            call.keywords += [ast.keyword(name, ast.Constant(value)) for name, value in budgets.items()]
    return ast.unparse(script)


def run_python(*arguments):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.usefixtures("as_a_reader")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if script_of(page) and page.name != "test-games.md"],
    ids=lambda page: page.stem,
)
def test_a_pages_python_runs_as_a_script(page):
    Path("example.py").write_text(script_of(page), encoding="utf-8")
    run_python("example.py")


@pytest.mark.slow
def test_the_testing_page_passes_under_pytest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Hypothesis reads every module of ours for its constants, unless it finds them in its cache.
    monkeypatch.setenv("HYPOTHESIS_STORAGE_DIRECTORY", str(ROOT / ".hypothesis"))
    Path("seeds").mkdir()
    for name in ("gomoku", "hex", "ur", "yavalath"):
        shutil.copy(ROOT / "seeds" / f"{name}.lud", "seeds")
    Path("test_seeds.py").write_text(script_of(ROOT / "docs/how-to/test-games.md"), encoding="utf-8")
    assert "6 passed" in run_python("-m", "pytest", "-k", "not contract or ur.lud")


@pytest.mark.parametrize("block", [each for each in examples("python") if is_excerpt(*each.values)])
def test_an_excerpt_quotes_the_source(block):
    source = textwrap.dedent(inspect.getsource(EXCERPTS[ast.parse(block).body[0].name]))
    assert set(block.splitlines()) - set(source.splitlines()) <= {""}


@pytest.mark.slow
@pytest.mark.usefixtures("as_a_reader")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if fences(page, "console")], ids=lambda page: page.stem
)
def test_commands_print_what_is_shown(page, capsys):
    for block in fences(page, "console"):
        command, shown = block.removeprefix("$ ludogen ").split("\n", 1)
        main(shlex.split(command))
        printed = "".join(capsys.readouterr())
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.slow
def test_the_knights_example_holds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path(str(ROOT / "docs/how-to/knights.py"))["alike_on"]("(tri 8)") == []


def modules_with_examples():
    files = (
        file for name in ("engine", "ludemes", "evolve", "ludogen") for file in (ROOT / name).rglob("*.py")
    )
    paths = (file.relative_to(ROOT).with_suffix("") for file in files if ">>> " in text(file))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in paths)


@pytest.mark.slow
@pytest.mark.usefixtures("as_a_reader", "brief_contests", "in_process")
@pytest.mark.parametrize("name", modules_with_examples())
def test_the_examples_in_docstrings_hold(name):
    failed, attempted = doctest.testmod(import_module(name), optionflags=doctest.ELLIPSIS)
    assert attempted and not failed


@pytest.mark.parametrize("package", [engine, ludemes, testing, evolve], ids=lambda package: package.__name__)
def test_public_names_give_their_arguments_and_an_example(package):
    for value in (getattr(package, name) for name in package.__all__):
        assert "Examples:" in value.__doc__ or isinstance(value, UnionType), value
        for parameter in inspect.signature(value).parameters if inspect.isfunction(value) else ():
            assert re.search(rf"^ +\**{parameter}:", value.__doc__, re.MULTILINE), (value, parameter)


def test_the_generated_lists_follow_the_declarations():
    generate = runpy.run_path(str(ROOT / "docs/generate.py"))["on_page_markdown"]
    page = generate(text(ROOT / "docs/reference/metrics.md"))
    assert "| `branching` | Legal moves a ply. | 2 | 50 to 400 | 2.5 in doublings | ≥ 2.5 |" in page
    assert all(f"| `{name}` |" in page for name in metrics.METRICS)
    assert "| `drop_item` | takes a rule out of a list |" in generate(text(ROOT / "docs/design/evolution.md"))
    assert "--scheduler ADDRESS" in generate(text(ROOT / "docs/reference/commands.md"))


@pytest.mark.usefixtures("as_a_reader")
@pytest.mark.parametrize("block", examples("lud"))
def test_games_play(block):
    Path("example.lud").write_text(block, encoding="utf-8")
    with ludemes.load("example.lud") as game:
        assert game.playouts(2).finished.all()
        assert not game.warnings


@pytest.mark.usefixtures("as_a_reader")
@pytest.mark.parametrize("block", examples("toml"))
def test_configs_and_evidence_are_valid(block):
    data, path = tomllib.loads(block), Path("example.toml")
    if "evidence" in data:
        path.write_text(block, encoding="utf-8")
        assert len(read_evidence(path).items) == len(data["evidence"])
    else:
        path.write_text(tomli_w.dumps({"seed_games": ["seeds"]} | data), encoding="utf-8")
        assert load_config(path).seed_games


def command_lines(page):
    lines = [line for block in fences(page, "sh", "console") for line in block.splitlines()]
    wanted = (re.match(r"(?:\$ |\.venv/bin/)?((?:ludogen|python) .*)", line) for line in lines)
    return [shlex.split(found[1], comments=True) for found in wanted if found]


@pytest.mark.usefixtures("as_a_reader")
def test_command_lines_parse_and_their_settings_are_valid():
    commands = [words[1:] for page in PAGES for words in command_lines(page) if words[0] == "ludogen"]
    assert len(commands) > 40
    for name, *words in commands:
        if settings := ludogen.commands[name].make_context(name, words).params.get("settings"):
            load_config(Path("my-games/run.toml"), settings)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_a_page_names_exist(page):
    words = [word for line in command_lines(page) for word in line]
    words += [word for code in inline(page, "code_inline") for word in code.content.split()]
    for word in words:
        if re.match(r"(benchmarks|docs|engine|evolve|ludemes|ludogen|runs|seeds|tests|\.ci)/", word):
            source = re.sub(r"-001\b.*", ".*", word)  # A run's folder is named after its config.
            assert any(ROOT.glob(source)), word


@cache
def anchors(page):
    """As GitHub makes them."""
    headings = [tokens(page)[i + 1] for i, token in enumerate(tokens(page)) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.content.lower()).replace(" ", "-") for heading in headings}


def links(page):
    found = [each.attrs.get("href") or each.attrs["src"] for each in inline(page, "link_open", "image")]
    found += re.findall(r'<img src="([^"]+)"', text(page))
    return [link for link in found if not link.startswith("https://")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in links(page):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_leads_to_every_page():
    assert {ROOT / link for link in links(PAGES[0])} >= set(PAGES[1:]) - {ROOT / "docs/index.md"}


@pytest.mark.parametrize("package", [engine, ludemes, evolve], ids=lambda package: package.__name__)
def test_the_api_page_has_every_public_name(package):
    spans = " ".join(code.content for code in inline(ROOT / "docs/reference/api.md", "code_inline"))
    assert set(package.__all__) - set(re.findall(r"\w+", spans)) == set()


def test_every_command_and_flag_is_in_the_manual():
    """test_config.py does this for the config's keys."""
    assert set(ludogen.commands) <= {
        code.content for code in inline(ROOT / "docs/reference/commands.md", "code_inline")
    }
    manual = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", " ".join(map(text, PAGES))))
    flags = [each.opts for command in ludogen.commands.values() for each in command.params]
    assert [names for names in flags if names[0].startswith("-") and manual.isdisjoint(names)] == []
