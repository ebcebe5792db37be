"""`karel maze solve` and `karel maze generate`."""

import math
import re
from pathlib import Path
from typing import Any

import click

from karel.engine.errors import InputError
from karel.mazes import any_seed
from karel.messages import Message
from karel_tools.mazes import at_work, generating, generators, solving
from karel_tools.mazes.solvers import METHODS
from karel_tools.terminal import console


@click.group("maze")
def command() -> None:
    """Solve and generate mazes."""


@command.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--method",
    type=click.Choice(list(METHODS), case_sensitive=False),
    default="backtrack",
    help="The default backtracks, trying down, right, up, left.",
)
@click.option("--steps", is_flag=True, help="Show the method at work.")
@click.option("--matrix", is_flag=True, help="Print the 0/1 solution matrix.")
@click.option("--json", "as_json", is_flag=True, help="Print the path as JSON.")
@click.option("--wall", type=click.Choice([0, 1]), help="Which digit of a matrix is the wall.")
@click.option("--world", type=click.IntRange(min=1), help="Which world of a puzzle, from 1.")
def solve(
    file: Path | None,
    method: str,
    steps: bool,
    matrix: bool,
    as_json: bool,
    wall: int | None,
    world: int | None,
) -> None:
    """Print a maze with its route in +.

    FILE is maze text or a puzzle. Without one, the command asks for it.
    """
    maze = solving.open_maze(file or solving.ask_for_file(), wall, world)
    form = "json" if as_json else "matrix" if matrix else "picture"
    if not solving.solve(maze, method, form, steps):
        raise SystemExit(1)


class _Algorithm(click.Choice[str]):
    def normalize_choice(self, choice: Any, ctx: click.Context | None) -> str:
        """Books have several names for the default."""
        name = super().normalize_choice(choice, ctx)
        return "backtrack" if "backtrack" in name or name == "dfs" else name


class _Generate(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A bare --braid must not take the size after it for its value."""
        for index, (word, after) in enumerate(zip(args, [*args[1:], ""], strict=False)):
            if word == "--braid" and not re.fullmatch(r"(?i)-?([\d.,%]+|nan|inf)", after):
                args[index] = "--braid=1"
        return super().parse_args(ctx, args)


class _Share(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        share = super().convert(value, param, ctx)
        if math.isnan(share):  # It passes every range.
            raise InputError(Message("maze_tool.bad_share", value=value))
        return share


@command.command(cls=_Generate)
@click.argument("size", metavar="WxH")
@click.option("--seed", type=int, help="The same seed gives the same maze.")
@click.option(
    "--algorithm",
    type=_Algorithm(list(generators.ALGORITHMS), case_sensitive=False),
    default="backtrack",
    help="The default is the one that random_maze() uses on a board.",
)
@click.option(
    "--braid",
    type=_Share(0, 1),
    default=0.0,
    metavar="[SHARE]",
    help="Make loops, by opening this share of the dead ends, or all of them.",
)
@click.option("--count", type=click.IntRange(min=1), default=1, help="Mazes in one puzzle.")
@click.option("--steps", is_flag=True, help="Show the generator at work, on the first maze.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A .txt, .json or .png.")
def generate(
    size: str,
    seed: int | None,
    algorithm: str,
    braid: float,
    count: int,
    steps: bool,
    output: Path | None,
) -> None:
    """Make a maze of W by H cells, such as 12x8."""
    width, height = generating.parse_size(size)
    generating.check_request(width, height, count, output)
    first = any_seed() if seed is None else seed
    plots = generators.generate_many(
        lambda each: generators.generate(width, height, each, algorithm, braid), first, count
    )
    if steps:
        at_work.show_carving(
            plots[0], generators.carving_steps(width, height, first, algorithm, braid)
        )
    if output:
        generating.save(plots, first, output)
        console.echo(Message("maze_tool.wrote", file=output, count=count, seed=first))
        return
    generating.draw(plots)
    if seed is None:
        console.warn(Message("maze_tool.seed", seed=first))
