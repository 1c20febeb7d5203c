"""Headless browsers for tests of pages. Without one its tests are skipped, unless LUDOGEN_NEEDS_BROWSER is set."""

import os
import shutil
from contextlib import contextmanager, suppress

import pytest

OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Each new window would load the pop-ups of its address bar and a spare renderer, at a second's work a test.
UNSEEN = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
# Chromium heeds only the last --disable-features, so ours must repeat those that Playwright depends on.
UNSTEADY = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,BoundaryEventDispatchTracksNodeRemoval,DestroyProfileOnBrowserClose,"
    "DialMediaRouteProvider,GlobalMediaControls,HttpsUpgrades,LensOverlay,MediaRouter,OptimizationHints,"
    "PaintHolding,RenderDocument,ThirdPartyStoragePartitioning,Translate"
)
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 360, "height": 740}


def _installed(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("LUDOGEN_NEEDS_BROWSER") else pytest.skip
        give_up(f"browser tests need {names[0]} on PATH")
    return path


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(request):
    path = _installed("chromium", "chromium-browser", "google-chrome")
    flags = [*OFFLINE, f"--disable-features={UNSEEN},{UNSTEADY}"]
    browser = request.getfixturevalue("playwright").chromium.launch(executable_path=path, args=flags)
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def firefox(request, tmp_path_factory):
    """Mozilla's own build, which this channel drives through WebDriver BiDi."""
    path, calm = _installed("firefox", "firefox-esr"), {"ui.prefersReducedMotion": 1}
    launch = request.getfixturevalue("playwright").firefox.launch
    downloads = tmp_path_factory.mktemp("downloads")
    browser = launch(
        channel="moz-firefox", executable_path=path, firefox_user_prefs=calm, downloads_path=downloads
    )
    browser.downloads = downloads
    yield browser
    browser.close()


@contextmanager
def _watched(context):
    """The test fails if the page logs an error, opens a dialog or asks the network for anything."""
    page, problems = context.new_page(), []
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("dialog", lambda dialog: (problems.append(f"dialog: {dialog.message}"), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith("http") and problems.append(request.url))
    yield page
    context.close()
    assert not problems, problems


@pytest.fixture
def page(chromium):
    """A Playwright page in Chromium, at a desktop's size."""
    with _watched(chromium.new_context(viewport=DESKTOP, reduced_motion="reduce", has_touch=True)) as opened:
        yield opened


@pytest.fixture(params=["chromium desktop", "chromium phone", "firefox desktop", "firefox phone"])
def any_page(request):
    """A page in each browser, at each size."""
    name, size = request.param.split()
    options = {"viewport": PHONE if size == "phone" else DESKTOP}
    options |= {"reduced_motion": "reduce"} if name == "chromium" else {}
    with _watched(request.getfixturevalue(name).new_context(**options)) as opened:
        yield opened


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def downloaded(page, button, folder):
    """The file that a button saves. Playwright does not always hear of Firefox's, so their folder is watched."""
    if not (downloads := getattr(page.context.browser, "downloads", None)):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        download.value.save_as(file := folder / download.value.suggested_filename)
        return file
    page.get_by_role("button", name=button).click()
    for _ in range(600):
        page.wait_for_timeout(50)
        with suppress(ValueError, FileNotFoundError):
            (file,) = downloads.iterdir()
            if file.suffix != ".part" and file.stat().st_size:
                return shutil.move(file, folder / file.name)
    pytest.fail(f"{button} saved nothing")
