"""The scripts' own unit tests, and the checks that no script may slip past."""

import json
import shutil
import subprocess
from fnmatch import fnmatch
from pathlib import Path

import pytest

from karel_tools import web

ROOT = Path(__file__).parents[2]
UNIT_TESTS = sorted(Path(__file__).with_name("unit").glob("*.test.js"))


@pytest.mark.parametrize("script", UNIT_TESTS, ids=lambda script: script.name)
def test_a_scripts_unit_tests_pass(script):
    if not (shutil.which("node") and (ROOT / "node_modules").is_dir()):
        pytest.skip("needs node, and `npm ci`")
    done = subprocess.run(["node", "--test", script], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_script_but_the_older_ones_has_its_types_checked():
    older = json.loads((ROOT / "biome.json").read_bytes())["overrides"][0]["includes"]
    unchecked = [
        script.relative_to(ROOT).as_posix()
        for script in (ROOT / "host_tools").rglob("*.js")
        if not script.read_text("utf-8").startswith("// @ts-check\n")
        and not any(fnmatch(script.as_posix(), name.replace("**/", "*")) for name in older)
    ]
    assert unchecked == []


def test_types_are_checked_against_the_packages_that_the_site_carries():
    shipped = json.loads((Path(web.__file__).parent / "npm" / "package.json").read_bytes())[
        "dependencies"
    ]
    checked = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]
    both = shipped.keys() & checked.keys()
    assert both
    assert {name: checked[name] for name in both} == {name: shipped[name] for name in both}
