"""A MkDocs hook. It replaces each `<!-- generated: NAME -->` in a page with a list that follows from the code."""

import inspect
import re
import runpy
from importlib import import_module
from pathlib import Path

import click

import ludemes
from evolve.judge.metrics import METRICS
from ludemes.catalogue import Reference, library
from ludemes.variation import CROSSOVERS, MUTATIONS
from ludogen.cli import ludogen

DOCS = Path(__file__).parent
CONSTRUCTED = ("AlphaBeta", "Metric", "Pattern", "PatternUct", "Uct")
"""The classes that users make themselves, which are shown with their signatures."""


def table(head, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])


def api(package):
    """A package's public names, with its functions first. Its own docstring is for contributors."""
    module = import_module(package)
    names = [name for name in module.__all__ if not inspect.ismodule(getattr(module, name))]
    names.sort(key=lambda name: not inspect.isfunction(getattr(module, name)))
    return "\n\n".join(
        f"::: {package}.{name}\n    options: {{merge_init_into_class: {name in CONSTRUCTED}}}"
        for name in names
    )


def result_types(module, *names):
    """Classes that only come back from a call, with every field and its type."""
    options = "{show_if_no_docstring: true, show_signature_annotations: true, separate_signature: false}"
    return "\n\n".join(f"::: {module}.{name}\n    options: {options}" for name in names)


def commands():
    top = click.Context(ludogen, info_name="ludogen", terminal_width=90, **ludogen.context_settings)
    return "\n\n".join(
        f"### {name}\n\n```text\n{command.get_help(click.Context(command, top, name))}\n```"
        for name, command in sorted(ludogen.commands.items())
    )


def metric_row(metric):
    low, high = metric.target
    limits = [f"{sign} {at:g}" for sign, at in (("≥", metric.least), ("≤", metric.most)) if at is not None]
    return [
        f"`{metric.name}`",
        metric.definition,
        f"{metric.weight:g}",
        f"{low:g}" if low == high else f"{low:g} to {high:g}",
        f"{metric.tolerance:g} in doublings" if metric.proportional else f"{metric.tolerance:g}",
        ", ".join(limits),
    ]


def metrics():
    head = ["Metric", "Definition", "Weight", "Target", "Tolerance", "Limit"]
    return table(head, map(metric_row, METRICS.values()))


def operators():
    rows = [[f"`{name}`", each.wording] for name, each in (CROSSOVERS | MUTATIONS).items()]
    return table(["Operator", "What it does"], rows)


def ludeme_list():
    _title, _introduction, body = Reference(library()).page().split("\n\n", 2)
    return body


def gallery():
    return runpy.run_path(str(DOCS / "gallery" / "draw.py"))["page"]()


def rules(name):
    sections = ludemes.explain(DOCS / "evolved" / f"{name}.lud").sections
    return "```text\n" + "\n\n".join(map(str, sections)) + "\n```"


LISTS = {
    each.__name__: each
    for each in (api, result_types, commands, metrics, operators, ludeme_list, gallery, rules)
}


def on_page_markdown(markdown, **_):
    return re.sub(
        r"<!-- generated: (\w+)(.*?) -->", lambda found: LISTS[found[1]](*found[2].split()), markdown
    )
