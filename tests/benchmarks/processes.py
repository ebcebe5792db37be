"""Starts `karel`, and its peer, as a user would."""

import compileall
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

KAREL = Path(sys.executable).with_name("karel")
PEER = Path(__file__).with_name("stanford_peer.py")


def compile_sources():
    """As installing does, and as the peer's are, even where PYTHONDONTWRITEBYTECODE is set."""
    for package in ("karel", "karel_sim", "karel_tools"):
        compileall.compile_dir(find_spec(package).submodule_search_locations[0], quiet=1)


def karel(*words):
    return subprocess.run([KAREL, *map(str, words)], check=True, capture_output=True).stdout


def peer(*words):
    """Whether the program passed."""
    done = subprocess.run([sys.executable, PEER, *words], capture_output=True)
    assert not done.stderr, done.stderr
    return done.returncode == 0
