"""The app, built once, on a server that holds it in a sub-folder as a static host would."""

import shutil

import pytest

from karel_tools.web.packages import Packages
from tests.chromium import chromium
from tests.web.pupil import NO_HURRY, Pupil, course_site, serving


@pytest.fixture(scope="session")
def packages():
    """In the user's own cache, so that only the first run ever needs the network."""
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    return Packages.install()


@pytest.fixture(scope="session")
def site(packages):
    return course_site(packages)


@pytest.fixture(scope="session")
def site_files(site):
    return site.files()


@pytest.fixture
def cache(packages, monkeypatch):
    """For a test that runs `karel web` itself."""
    monkeypatch.setenv("KAREL_CACHE", str(packages.modules.parents[1]))


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def address(site_files):
    with serving({f"school/karel/{name}": data for name, data in site_files.items()}) as server:
        yield server.address + "school/karel/"


@pytest.fixture(scope="package")
def tab(browser, address):
    """One for all these tests, since starting Python is most of their time."""
    context = browser.new_context(viewport={"width": 1366, "height": 650}, locale="en-US")
    yield Pupil(context.new_page(), address).visit()
    context.close()


@pytest.fixture
def pupil(tab):
    """At the map, with nothing saved."""
    tab.page.set_viewport_size({"width": 1366, "height": 650})
    tab.page.evaluate(
        "localStorage.clear(), karel.work.choose(`p${Date.now()}`), localStorage.clear()"
    )
    tab.go("karel_ch01")
    yield tab.allow(NO_HURRY).go("")
    faults, tab.faults[:] = list(tab.faults), []
    assert not faults


@pytest.fixture
def teacher(browser, address):
    with browser.new_context(viewport={"width": 1366, "height": 650}, locale="en-US") as context:
        teacher = Pupil(context.new_page(), address).visit("teach")
        yield teacher
        assert not teacher.faults
