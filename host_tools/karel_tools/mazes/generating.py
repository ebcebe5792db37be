"""Does what `karel maze generate` asks: checks the request, then draws or saves the mazes."""

import re
from collections.abc import Callable
from pathlib import Path

from karel.engine.errors import InputError
from karel.mazes import MAX_PUZZLE_CELLS, Plot, puzzle_of
from karel.messages import Message
from karel_sim.files import MAX_BYTES
from karel_sim.formats import BOX_SIGNS, MAX_CELLS, classic_text, puzzle_text, rails_text
from karel_tools.files.places import require_writable
from karel_tools.files.replacing import save_output
from karel_tools.mazes.png import png_bytes
from karel_tools.terminal import console

_PUZZLE = ".json"


def parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,100})\s*[xX×]\s*(\d{1,100})\s*", text)
    if not found or not int(found[1]) or not int(found[2]):
        raise InputError(Message("maze_tool.bad_size", value=text))
    width, height = int(found[1]), int(found[2])
    if max(width, height) > MAX_CELLS:
        raise InputError(Message("maze_tool.too_large", value=text, most=MAX_CELLS))
    return width, height


def check_request(width: int, height: int, count: int, output: Path | None) -> None:
    """Refuses before any work is done."""
    kind = output.suffix.lower() if output else ""
    if output and kind not in _WRITERS:
        raise InputError(Message("maze_tool.bad_output", file=output))
    if output:
        require_writable(output, through_link=False)
    if output and kind != _PUZZLE and count > 1:
        raise InputError(Message("maze_tool.count_needs_puzzle"))
    if kind == _PUZZLE and max(width, height) > MAX_PUZZLE_CELLS:
        raise InputError(Message("maze_tool.too_large_for_puzzle", most=MAX_PUZZLE_CELLS))
    most = _most_in_a_puzzle(width, height) if output else MAX_CELLS**2 // (width * height)
    if count > max(most, 1):
        raise InputError(Message("maze_tool.too_many", most=max(most, 1)))


def _most_in_a_puzzle(width: int, height: int) -> int:
    """As many as fit in a file that can be read again: 3 bytes a tile, and room for the rest."""
    world_bytes = (2 * height + 1) * (3 * (2 * width + 1) + 16) + 300
    return (MAX_BYTES - 1000) // world_bytes


def draw(plots: list[Plot]) -> None:
    box = console.can_show(BOX_SIGNS)
    for index, plot in enumerate(plots):
        first, last = (0, 0), (plot.height - 1, plot.width - 1)
        letters = {first: "S", last: "G"} if first != last else {}
        if index:
            console.echo()
        console.echo(rails_text(plot.rows(), letters, box).removesuffix("\n"))


def save(plots: list[Plot], seed: int, output: Path) -> None:
    for note in save_output(output, _WRITERS[output.suffix.lower()](plots, seed)):
        console.warn(note)


def _classic(plots: list[Plot], seed: int) -> str:
    plot = plots[0]
    doors = {divmod(plot.entrance(), plot.columns): "e", divmod(plot.exit(), plot.columns): "x"}
    return classic_text(plot.rows(), doors)


def _picture(plots: list[Plot], seed: int) -> bytes:
    return png_bytes(plots[0])


_WRITERS: dict[str, Callable[[list[Plot], int], str | bytes]] = {
    ".txt": _classic,
    _PUZZLE: lambda plots, seed: puzzle_text(puzzle_of(plots, seed)),
    ".png": _picture,
}
