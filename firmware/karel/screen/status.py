"""The two lines at the top: the title and the world's number, then the actions and the bag."""

from karel.screen.letters import write

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    from karel.engine.world import World


class Status:
    """compose/heading.py builds one. The ending's banner is added to `group`."""

    width: int
    height: int
    group: "displayio.Group"
    heading: "displayio.TileGrid"
    counters: "displayio.TileGrid"
    # For "actions", "bag" and "endless".
    words: "list[str]"
    bag: "int | None"

    def update(self, world: "World") -> None:
        start = len(self.words[0]) + 1
        count = str(world.actions)
        if world.bag != self.bag:
            self.bag = world.bag
            text = self.words[1] + " " + (self.words[2] if world.bag < 0 else str(world.bag))
            after = start + len(count)
            write(self.counters, " " * (self.counters.width - after - len(text)) + text, after)
        write(self.counters, count, start)
