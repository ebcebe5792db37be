"""The screen for driving Karel by hand, with the Python that the moves make beneath the world."""

import displayio

from karel.device import ticks
from karel.device.menu.worlds import add_pages
from karel.engine.colors import PAINT_RGB, PAINTS
from karel.engine.errors import KarelError
from karel.messages import say
from karel.play.driving import Driving
from karel.play.session import session
from karel.screen import LETTER_HEIGHT, LETTER_WIDTH
from karel.screen.drawing import BLACK, GOLD, MUTED, SLATE, WHITE, box, inks
from karel.screen.lettering import fitted, text_line
from karel.screen.pages import GOAL, WORLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from karel.device.menu.frame import Frame
    from karel.engine.puzzle import Puzzle

_PAD = {"up": "move", "left": "turn_left", "right": "turn_right", "down": "undo", "b": "select"}
_REFUSED = 0xFF8890
_BEEPS = ("pick_beeper", "put_beeper")


def drive(frame: "Frame", puzzle: "Puzzle", name: str, is_call: bool = False) -> None:
    """`name` is how a program asks for this puzzle."""
    wheel = _Wheel(frame, Driving(puzzle), name, is_call)
    while wheel.steer() == "python":
        from karel.device.menu.reading import read

        read(frame, "Python", [(True, [(line, False) for line in wheel.print_program()])])
    session.host.light()


class _Wheel:
    def __init__(self, frame: "Frame", driving: Driving, name: str, is_call: bool) -> None:
        self._frame, self._driving, self._name = frame, driving, (name, is_call)
        self._names = driving.commands + ["color"] * (len(driving.colors) > 1)
        self._names.insert(1, "undo")  # Left and right then stand side by side.
        self._names += ["goal", "python", "back"]
        self._color = 0
        self._pages: Any = None
        self._pane: Any = None

    def print_program(self) -> "list[str]":
        lines = list(self._driving.program_lines(*self._name))
        for line in lines:
            session.host.report(line)
        return lines

    def steer(self) -> str:
        """Until "python" or "back" is pressed."""
        frame, driving = self._frame, self._driving
        self._lay_out()
        while True:
            button: str = frame.choice(_PAD)
            if button in ("python", "back"):
                self._pages = self._pane = None
                return button
            if button in ("goal", "world"):
                self._turn_to(GOAL if button == "goal" else WORLD)
            elif button == "color":
                self._color = (self._color + 1) % len(driving.colors)
                self._show_color()
            elif button == "undo":
                if driving.undo():
                    session.host.report("# " + say("button.undo"))
                    self._show_move()
            elif button in driving.commands:
                self._press(button)

    def _lay_out(self) -> None:
        frame, driving = self._frame, self._driving
        frame.begin(self._names)
        _, top, width, height = frame.area
        self._zoom = min(frame.large, max(1, width // (19 * LETTER_WIDTH)))
        self._rows = 3 if height >= 9 * LETTER_HEIGHT * self._zoom else 2
        below = (self._rows * LETTER_HEIGHT + 2) * self._zoom
        self._pages = add_pages(frame, driving.puzzle, driving.world, below=below)
        frame.page.append(box(SLATE, 0, top + height - below, width, self._zoom))
        self._pane = displayio.Group(y=top + height - below + self._zoom)
        frame.page.append(self._pane)
        if frame.hands and frame.hands.has_pad:  # The pad has the first four.
            frame.focus = 4
        self._show_color()
        self._show_move()

    def _press(self, command: str) -> None:
        driving = self._driving
        color = driving.colors[self._color] if command == "paint_corner" else ""
        try:
            lines = driving.press(command, color)
        except KarelError as error:
            self._show_refusal(error.message.text())
            return
        for line in lines:
            session.host.report("    " + line)
        if not self._show_move() and command in _BEEPS:
            self._frame.draw()
            session.host.sound(command)
        elif self._pages.ending:
            self._celebrate()

    def _celebrate(self) -> None:
        host, source = session.host, self._driving.puzzle.source
        self._frame.draw()
        if source:
            ticks.tick(source, ticks.BY_HAND)
        host.report(say("menu.solved_by_hand"))
        self.print_program()
        host.light("solved")
        host.sound("solved")

    def _show_move(self) -> bool:
        """Gives whether the world is solved."""
        driving, pages = self._driving, self._pages
        ending, view = driving.ending(), pages.view
        was_solved, is_solved = bool(pages.ending), ending.status == "solved"
        pages.ending, pages.world = ending if is_solved else None, driving.world
        if is_solved or was_solved or pages.page or not view or view.is_outgrown():
            pages.view = None
            self._turn_to(WORLD)
        else:
            if view.world is not driving.world:
                view.world = driving.world
                view.redraw()
            view.update()
            pages.heading.update(driving.world)
        if was_solved:
            session.host.light()
        lines = [
            line for entry in driving.presses[-self._rows :] for line in driving.lines_of(entry)
        ]
        fresh = len(driving.lines_of(driving.presses[-1])) if lines else 0
        shown = [(line, WHITE) for line in lines[: len(lines) - fresh]]
        shown += [(line, GOLD) for line in lines[len(lines) - fresh :]]
        self._write(shown[-self._rows :] or [("def main():", MUTED)], self._zoom)
        return is_solved

    def _show_refusal(self, words: str) -> None:
        from karel.screen.notes import wrap

        zoom = max(1, self._zoom - 1)
        lines = wrap(words, (self._frame.area[2] // zoom - 1) // LETTER_WIDTH)
        self._write([(line, _REFUSED) for line in lines], zoom)
        self._frame.draw()
        session.host.sound("error")

    def _write(self, lines: "list[tuple[str, int]]", zoom: int) -> None:
        """Lines that the pane has no room for cover the foot of the world."""
        pane, width = self._pane, self._frame.area[2] // zoom
        while len(pane):
            pane.pop()
        pane.scale = zoom
        y = min(0, self._rows * self._zoom // zoom - len(lines)) * LETTER_HEIGHT
        if y:
            pane.append(box(BLACK, 0, y - 1, width, 1 - y))
        for line, color in lines:
            line = fitted(line, (width - 1) // LETTER_WIDTH)
            pane.append(text_line(line, inks(None, color), 1, y))
            y += LETTER_HEIGHT

    def _turn_to(self, page: int) -> None:
        self._pages.turn_to(page)
        self._frame.bar.show(self._names.index("goal"), "world" if page else "goal")
        self._frame.turned()

    def _show_color(self) -> None:
        if "paint_corner" in self._names:
            color = PAINT_RGB[PAINTS.index(self._driving.colors[self._color])]
            self._frame.bar.show(self._names.index("paint_corner"), "paint_corner", color or MUTED)
