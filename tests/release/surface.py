"""Describes what Karel offers its users, as lines of text. A release's lines must stay true.

It uses nothing internal but the command's table, so it describes an older Karel too.
"""

import inspect
import json
from importlib import import_module

import click

MODULES = ("karel", "karel.maze", "karel.circuitpythonkarel", "karel.stanfordkarel")
WALK = "from karel import *\ndef main():\n    {}\nrun(main, 'street')\n"
STREET = {
    "input": {"karel": {"x": 0, "y": 0, "direction": "east"}, "world": [[5, 4]]},
    "goal": {
        "karel": {"x": 1, "y": 0, "direction": "east"},
        "world": [[5, 4]],
        "colors": {"0, 0": "red"},
    },
}
FILES = {
    "street.json": json.dumps(STREET),
    "class/right.py": WALK.format("paint_corner('red'); move()"),
    "class/short.py": WALK.format("print('no')"),
    "class/crash.py": WALK.format("move(); move()"),
    "class/endless.py": WALK.format("while True: turn_left()"),
    "maze.txt": "#####\n#S E#\n#####\n",
    "shut.txt": "#####\n#S#E#\n#####\n",
}
COMMAND_LINES = (
    *(f"run class/{name}.py --json --puzzle street.json" for name in ("right", "short", "crash")),
    "run class/endless.py --json --puzzle street.json --max-actions 9",
    "run absent.py",
    "grade class --puzzle street.json --json --max-actions 9 -o reports",
    "maze solve maze.txt --json",
    "maze solve shut.txt --json",
)


def lay_out(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def names():
    for module in map(import_module, MODULES):
        everything = {}
        exec(f"from {module.__name__} import *", everything)
        for name, value in everything.items():
            is_ours = inspect.ismodule(value) and value.__name__.startswith("karel")
            if not name.startswith("_") and not is_ours:
                yield from _thing(f"{module.__name__}.{name}", value)
    world = import_module("karel.circuitpythonkarel").world
    for place, thing in (("world", world), ("world.karel", world.karel)):
        for name, value in inspect.getmembers(type(thing)):
            if not name.startswith("_"):
                yield from _thing(f"{place}.{name}", value)
    for place in ("karel_sim.run_program", "karel.engine.errors.InputError"):
        module, _, name = place.rpartition(".")
        yield from _thing(place, getattr(import_module(module), name))
    result = import_module("karel_sim.result").Result
    for name in ("assert_solved", "screenshot"):
        yield from _thing(f"karel_sim.result.Result.{name}", getattr(result, name))


def _thing(place, value):
    yield place
    if isinstance(value, str | int | float | list | tuple):
        yield f"{place} is {json.dumps(value)}"
    elif isinstance(value, property) and value.fset:
        yield f"{place} can be set"
    elif inspect.isclass(value):
        yield from (f"{place} is a {base.__name__}" for base in value.__mro__[1:-2])
    elif inspect.isfunction(value):
        parameters = inspect.signature(value).parameters.values()
        for index, each in enumerate(parameters):
            where = "by name" if each.kind == each.KEYWORD_ONLY else f"at {index}"
            default = "" if each.default is each.empty else f"={each.default!r}"
            yield f"{place} takes {each.name} {where}"
            if default:
                yield f"{place} takes {each.name}{default}"
        needed = sum(each.default is each.empty for each in parameters)
        yield from (f"{place} needs no more than {n}" for n in range(needed, len(parameters) + 1))


def flags(command=None, place="karel"):
    command = command or import_module("karel_tools.cli").karel
    context = click.Context(command)
    yield place
    for index, each in enumerate(p for p in command.params if isinstance(p, click.Argument)):
        yield f"{place} takes argument {index + 1}"
        if not each.required:
            yield f"{place} can do without argument {index + 1}"
        if each.nargs < 0:
            yield f"{place} takes many of argument {index + 1}"
    for each in (p for p in command.params if isinstance(p, click.Option)):
        for word in (*each.opts, *each.secondary_opts):
            yield f"{place} {word}" + ("" if each.is_flag else " VALUE")
            yield from (f"{place} {word} {choice}" for choice in getattr(each.type, "choices", ()))
        if not each.required:
            yield f"{place} can do without {each.opts[-1]}"
        if type(each.default) in (str, int, float):
            yield f"{place} {each.opts[-1]} is {each.default} unless given"
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from flags(command.get_command(context, name), f"{place} {name}")


def answers(run, folder):
    """`run` takes a command's words, and gives its exit status and output."""
    lay_out(folder)
    for line in COMMAND_LINES:
        status, output = run(*line.split())
        yield f"{line}: exits with {status}"
        if "--json" in line:
            yield from _keys(f"{line}: ", json.loads(output))
    reports = folder / "reports"
    for path in reports.rglob("*.*"):
        if not path.name.startswith("."):
            yield f"reports/{path.relative_to(reports).as_posix()}"
    header = (reports / "grades.csv").read_text("utf-8-sig").splitlines()[0]
    yield from (f"grades.csv has the column {name}" for name in header.split(","))
    yield from _keys(
        "Gradescope: ", json.loads((reports / "gradescope/short/results.json").read_bytes())
    )


def _keys(place, value):
    """The path and the type of all that a JSON value holds."""
    if value is not None:
        kind = "number" if type(value) in (int, float) else type(value).__name__
        yield f"{place} {kind}".replace("  ", " ")
    else:
        yield f"{place} null"
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _keys(f"{place}.{key}", part)
    elif isinstance(value, list):
        for part in value:
            yield from _keys(f"{place}[]", part)
