"""Builds a run's report, and prints its size, the time to build it and the time to open it in Chromium.

python benchmarks/report.py DIR

It writes DIR/report.html, and needs the dev extra and chromium on PATH. Exits with 1 if the report is over 20 MB,
takes over 2 s to open, or logs an error.
"""

from __future__ import annotations

import argparse
import shutil
import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

import evolve
from engine.cores import core_count
from ludogen.report import write_report

MOST_MEGABYTES, MOST_SECONDS = 20, 2
OPENINGS = 5
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
_GALLERY_IS_DRAWN = """() => document.querySelector("h1") && [...document.querySelectorAll(".picture")]
    .filter((frame) => frame.closest("li").getBoundingClientRect().top < innerHeight)
    .every((frame) => frame.firstChild && frame.firstChild.complete !== false)"""


def open_once(browser: Browser, report: Path, errors: list[str]) -> dict[str, float]:
    """Seconds for each view, in a browser context with nothing cached."""
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: errors.append(str(error)))
    start = time.perf_counter()
    page.goto(report.absolute().as_uri())
    page.wait_for_function(_GALLERY_IS_DRAWN)
    seconds = {"the gallery": time.perf_counter() - start}
    for view, link, shown in (
        ("a game", "a.card", ".ludogen:not([data-state=loading]), .table > .note"),
        ("the charts", "#to-search", ".chart svg, .stats + .note"),
    ):
        start = time.perf_counter()
        page.locator(link).first.click()
        page.wait_for_selector(shown)
        seconds[view] = time.perf_counter() - start
    page.close()
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="the output folder of a run")
    folder = parser.parse_args().folder
    chromium = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if chromium is None:
        parser.error("there is no chromium on PATH")

    start = time.perf_counter()
    try:
        report = write_report(folder, core_count())
    except evolve.RunError as error:
        parser.error(str(error))
    building, megabytes = time.perf_counter() - start, report.stat().st_size / 1e6
    games = len(evolve.records(folder))
    print(f"{games} written games: {megabytes:.1f} MB, built in {building:.1f} s by {core_count()} workers")

    errors: list[str] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)
        openings = [open_once(browser, report, errors) for _ in range(OPENINGS)]
    for view in openings[0]:
        seconds = [opening[view] for opening in openings]
        print(f"Opening {view}: {median(seconds):.2f} s (median of {OPENINGS}, slowest {max(seconds):.2f})")

    misses = [f"The page logged: {error}" for error in dict.fromkeys(errors)]
    if megabytes > MOST_MEGABYTES:
        misses.append(f"It is over {MOST_MEGABYTES} MB.")
    if median(opening["the gallery"] for opening in openings) > MOST_SECONDS:
        misses.append(f"It takes over {MOST_SECONDS} s to open.")
    for miss in misses:
        print(miss)
    return int(bool(misses))


if __name__ == "__main__":
    sys.exit(main())
