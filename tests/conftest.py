"""Fixtures for the whole suite."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from karel import messages
from karel.device.host import BoardHost
from karel.play.session import session
from karel_sim import run_program
from karel_sim.cache import cache_folder
from karel_tools import cli
from tests.benchmarks.processes import compile_sources
from tests.chromium import chromium
from tests.making import save
from tests.waiting import PATIENCE_SECONDS

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A suite that was started in the background ignores Ctrl-C, and so would the commands it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Each test has a cache of its own, and the sandbox is too slow to build for each.
os.environ.setdefault("KAREL_SANDBOX", str(cache_folder() / "sandbox"))


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        compile_sources()  # Or each command that a test starts may compile them anew.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("KAREL_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"KAREL_NO_SKIPS is set, and this test was skipped: {report.longrepr}"
    return report


def _reset_karel():
    messages.set_language("en")
    session.reset(BoardHost())


def pytest_runtest_setup():
    _reset_karel()  # A fixture that many tests share is made before `_fresh_start` runs.


@pytest.fixture(autouse=True)
def _fresh_start(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("KAREL_LANG", "en")
    monkeypatch.setenv("KAREL_TRACEBACK", "1")
    monkeypatch.setenv("KAREL_BACKUPS", str(tmp_path_factory.getbasetemp() / "backups"))
    monkeypatch.setenv("KAREL_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
    _reset_karel()


@pytest.fixture(scope="session")
def samples():
    folder = os.environ.get("KAREL_SAMPLES")
    if not folder:
        pytest.skip("needs other people's sample files: set KAREL_SAMPLES")
    return Path(folder).resolve()


@pytest.fixture
def karel(tmp_path):
    """Runs the command in a process of its own."""

    def run(*arguments, cwd=tmp_path, input="", env=None):
        return subprocess.run(
            [sys.executable, "-m", "karel_tools", *map(str, arguments)],
            cwd=cwd,
            input=input,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    return run


@pytest.fixture
def invoke(tmp_path, monkeypatch):
    """Runs the command in this process, which is quicker."""

    def run(*arguments, cwd=tmp_path, input="", env=None):
        monkeypatch.chdir(cwd)
        words = list(map(str, arguments))
        done = CliRunner().invoke(cli.karel, words, input=input, env=env, catch_exceptions=False)
        return subprocess.CompletedProcess(words, done.exit_code, done.stdout, done.stderr)

    return run


@pytest.fixture(params=[False, True], ids=["fork", "spawn"])
def both_ways(request, monkeypatch):
    """Runs a test with fork and without. It is true for the second."""
    monkeypatch.setenv("KAREL_NO_FORK", "1" * request.param)
    if sys.platform == "linux" and not request.param:
        # The idle thread that pytest-xdist keeps would otherwise rule a fork out.
        monkeypatch.setattr("karel_sim.process.starting._can_fork", lambda: True)
    return request.param


@pytest.fixture
def play(tmp_path):
    """Saves a program's text, and runs it in this process."""

    def run(source, puzzle=None, name="code.py", board="pyportal", **limits):
        return run_program(save(tmp_path / name, source), puzzle, board, apart=False, **limits)

    return run


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    errors = []
    context = browser.new_context(viewport={"width": 1280, "height": 800}, locale="en-US")
    context.set_default_timeout(1000 * PATIENCE_SECONDS)
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert not errors
