"""The sandbox is built once, and a build that is not whole is never used."""

import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import PackageNotFoundError

import pytest

from karel.engine.errors import InputError
from karel_sim.sandbox import building, prepare_sandbox


@pytest.fixture
def packings(tmp_path, monkeypatch):
    """An empty component stands for Python, which takes a minute to pack. All else is real."""
    packed = []

    def pack(library, output):
        packed.append(output)
        output.write_text("(component)")

    monkeypatch.setattr(building, "_pack", pack)
    monkeypatch.setattr(building, "sandbox_files", lambda: {"karel/a.py": b"a = 1"})
    monkeypatch.setattr(building, "_ready", {})
    monkeypatch.setenv("KAREL_SANDBOX", str(tmp_path / "sandbox"))
    return packed


def next_command():
    building._ready.clear()
    said = []
    return prepare_sandbox(said.append), [line.code for line in said]


def test_only_the_first_use_builds_and_says_so(packings):
    assert [next_command()[1] for _ in range(2)] == [["sandbox.building"], []]
    assert len(packings) == 1


@pytest.mark.parametrize("name", ["compiled", "checksum", "library/karel/a.py"])
@pytest.mark.parametrize("damage", ["gone", "cut short", "one bit"])
def test_a_damaged_cache_is_built_again(packings, name, damage):
    file = next_command()[0].folder / name
    whole = file.read_bytes()
    file.unlink()
    if damage != "gone":
        file.write_bytes(whole[:-1] + (b"" if damage == "cut short" else bytes([whole[-1] ^ 1])))
    next_command()
    assert (len(packings), file.read_bytes()) == (2, whole)


def test_an_interrupted_build_is_begun_again(packings, monkeypatch):
    def interrupt(library, output):
        output.write_text("(compo")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(building, "_pack", interrupt)
        next_command()
    build, said = next_command()
    assert (said, build.is_whole(building.sandbox_files())) == (["sandbox.building"], True)


def test_two_commands_at_once_build_it_once(packings, tmp_path):
    both_found_none = threading.Barrier(2)

    def command(_):
        return building._find_or_make(tmp_path / "sandbox", lambda line: both_found_none.wait())

    with ThreadPoolExecutor(2) as pool:
        builds = list(pool.map(command, range(2)))
    assert len(packings) == 1
    assert all(build.is_whole(building.sandbox_files()) for build in builds)


def test_a_changed_library_gets_its_own_build(packings, monkeypatch):
    first = next_command()[0]
    monkeypatch.setattr(building, "sandbox_files", lambda: {"karel/a.py": b"a = 2"})
    assert next_command()[0].folder != first.folder


def test_with_no_sandbox_nothing_is_run(packings, monkeypatch, tmp_path):
    def missing(name):
        raise PackageNotFoundError(name)

    (tmp_path / "sandbox").write_text("a file in the way")
    with pytest.raises(InputError, match="KAREL_SANDBOX"):
        next_command()
    monkeypatch.setattr(building, "version", missing)
    with pytest.raises(InputError, match="x64 Python"):
        next_command()
