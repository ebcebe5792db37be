"""What pause, step, speed, run again and the page control do, and the wait between actions."""

import time

import board

from karel import boards
from karel.engine.session import session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.controls.bar import ControlBar
    from karel.controls.keys import Keys
    from karel.controls.touch import Touch
    from karel.screen.watcher import Screen

_POLL = 0.02
_SPEEDS = ("slow", "normal", "fast", "turbo")
_DELAY_FACTORS = (4, 1, 0.25, 0)


class Controls:
    """A board without a profile has no bar and no input, and still keeps the pace."""

    def __init__(self, screen: "Screen", top: int) -> None:
        self._screen = screen
        self.paused = self.finished = self._stepped = False
        self.speed = 1
        self.bar: ControlBar | None = None
        self._input: Keys | Touch | None = None
        profile = boards.PROFILES.get(getattr(board, "board_id", ""))
        if profile:
            from karel.controls import bar

            self.bar = bar.ControlBar(screen, top, profile[2] != boards.TOUCH)
            if screen.interactive:
                self._open_input(self.bar, *profile[2:])

    def _open_input(
        self, bar: "ControlBar", kind: str, names: "tuple[str, ...]", roles: "tuple[int, ...]"
    ) -> None:
        try:
            pins = [getattr(board, name) for name in names]
            if kind == boards.TOUCH:
                from karel.controls import touch

                self._input = touch.Touch(bar, pins, self._screen.display)
            else:
                from karel.controls import keys

                self._input = keys.Keys(bar, pins, kind, roles)
        except ValueError:  # The program has taken the pins for a use of its own.
            self.bar = None

    def wait(self, seconds: float) -> None:
        """Serve the controls for that long at normal speed, and while the run is held."""
        waited = 0.0
        while self._screen.interactive:
            self._poll()
            if self._stepped:
                self._stepped = False
                return
            nap = _POLL
            if not (self.paused or self.finished or self._screen.page):
                nap = min(nap, seconds * _DELAY_FACTORS[self.speed] - waited)
                if nap < 0.0001:
                    return
            time.sleep(nap)
            waited += nap

    def serve(self) -> None:
        """Go on for good: when a program ends, CircuitPython takes the screen back."""
        self.finished = True
        self.redraw()
        self.wait(0)

    def redraw(self) -> None:
        page = self._screen.page
        if self.bar:
            self.bar.show(
                "play" if self.paused else "pause",
                "more" if self._steps_through_page() else "step",
                _SPEEDS[self.speed],
                "again",
                ("goal", "task", "world")[page],
            )
        self._screen.display.refresh()

    def _steps_through_page(self) -> bool:
        screen = self._screen
        return bool(screen.page or (self.finished and screen.view.scroller))

    def _poll(self) -> None:
        control = self._input.read() if self._input else None
        if control is None:
            return
        screen = self._screen
        if control == boards.PAUSE:
            self.paused = not self.paused
            if screen.page and not self.paused:
                screen.show_page(0)
        elif control == boards.STEP and self._steps_through_page():
            screen.show_page(screen.page, screen.part + 1)
        elif control == boards.STEP:
            self.paused = True
            self._stepped = not self.finished
            if self.finished:
                session.host.run_again()
        elif control == boards.SPEED:
            self.speed = (self.speed + 1) % len(_SPEEDS)
        elif control == boards.AGAIN:
            session.host.run_again()
        elif control == boards.PAGE:
            screen.show_page((screen.page + 1) % 3)
        self.redraw()
