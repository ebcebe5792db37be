"""The ground that a maze is carved from."""

from karel.engine.layout import FLAG, MAX_SIDE, OPEN, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.engine.puzzle import Data

MAX_PUZZLE_CELLS = (MAX_SIDE - 1) // 2


class Plot:
    """Width by height cells with a square of wall around each, as tiles from the top left.

    A cell and its neighbour are two `steps` apart, and the wall between them is one.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.columns = columns = 2 * width + 1
        self.steps = (1, -columns, -1, columns)
        self.tiles = self._pattern(WALL, OPEN, 0)

    def _pattern(self, around: int, cell: int, spare_rows: int) -> bytearray:
        between = bytes((around,)) * self.columns
        cells = bytes((around, cell)) * self.width + between[:1]
        return bytearray((between + cells) * self.height + between * (1 + spare_rows))

    def cell_map(self) -> bytearray:
        """1 at each cell. Two steps out of the maze there is a 0, so no edge needs a test."""
        return self._pattern(0, 1, 1)

    def cell(self, x: int, y: int) -> int:
        return (2 * y + 1) * self.columns + 2 * x + 1

    def entrance(self) -> int:
        return self.cell(0, 0) - 1

    def exit(self) -> int:
        return self.cell(self.width - 1, self.height - 1) + 1

    def open_doors(self) -> None:
        self.tiles[self.entrance()] = OPEN
        self.tiles[self.exit()] = FLAG

    def rows(self) -> "list[bytearray]":
        columns = self.columns
        return [self.tiles[at : at + columns] for at in range(0, len(self.tiles), columns)]

    def world(self) -> "Data":
        """The `input` and `goal` of a puzzle, with Karel in the entrance."""
        karel = {"x": 0, "y": 2 * self.height - 1, "direction": "east"}
        rows = [list(row) for row in self.rows()]
        return {"input": {"karel": karel, "world": rows}, "goal": {"flag": True}}
