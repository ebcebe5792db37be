"""A live board in the window, in real time: the mouse is a finger, and keys are its buttons."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from karel.device import profiles
from karel.messages import Message
from karel_sim.live import LiveBoard
from karel_sim.window import deck
from karel_sim.window.frame import CannotOpen, Closed, Frame, pygame
from karel_sim.window.loudspeaker import Loudspeaker
from karel_sim.window.remote import NoWindow

_KEYS = {
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_a: "a",
    pygame.K_SPACE: "a",
    pygame.K_b: "b",
    pygame.K_RETURN: "start",
    pygame.K_TAB: "select",
    pygame.K_r: deck.RESET,
}
_FRAME_SECONDS = 0.02
# A key can go down and up within one slow frame, and a board that polls must still see it.
_LEAST_PRESS_SECONDS = 0.06


class LiveWindow:
    """Raises NoWindow."""

    def __init__(self, board: LiveBoard, title: str) -> None:
        try:
            self._frame = Frame(board.size, title, deck.HEIGHT)
        except CannotOpen as error:
            raise NoWindow(Message("window.cannot_open", reason=error)) from None
        self._board = board
        self._buttons = board.buttons
        self._has_touch = not self._buttons and board.board_id in profiles.PROFILES
        self._deck = deck.Deck(self._buttons)
        self._loudspeaker = Loudspeaker()
        self._events: deque[pygame.Event] = deque()
        self._held_since: dict[str, float] = {}
        self._clicked: str | None = None
        self._picture: object = None
        self._shown: object = None
        self._sounds_played = 0
        board.meanwhile = self._gather_events

    def until_closed(self, each_frame: Callable[[], object]) -> None:
        try:
            with suppress(Closed):
                while True:
                    began = time.perf_counter()
                    self._gather_events()
                    while self._events:
                        self._take(self._events.popleft())
                    self._board.wait(_FRAME_SECONDS)
                    self._show()
                    each_frame()
                    time.sleep(max(0, began + _FRAME_SECONDS - time.perf_counter()))
        finally:
            self._frame.close()

    def _gather_events(self) -> None:
        self._events.extend(self._frame.events())

    def _take(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._set(_KEYS.get(event.key), event.type == pygame.KEYDOWN)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            x, y = event.pos
            self._clicked = self._deck.button_at((x, y + deck.HEIGHT - self._frame.surface.height))
            self._set(self._clicked, True)
            if self._has_touch and (pixel := self._frame.pixel_at(event.pos)):
                self._board.set_finger(pixel)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._set(self._clicked, False)
            if self._has_touch:
                self._board.set_finger(None)

    def _set(self, button: str | None, is_down: bool) -> None:
        board = self._board
        if button == deck.RESET and is_down:
            board.restart()
        elif button and button in self._buttons:
            if is_down:
                self._held_since[button] = board.seconds
            else:
                board.wait(self._held_since.pop(button, 0) + _LEAST_PRESS_SECONDS - board.seconds)
            board.set_button(button, is_down)

    def _show(self) -> None:
        board = self._board
        if fresh := board.sounds[self._sounds_played :]:
            # A note that was over within the frame is still heard, and the silence follows it.
            notes = [place for place, (_, hertz) in enumerate(fresh) if hertz] or [len(fresh) - 1]
            self._loudspeaker.play(fresh[notes[-1]][1])
            self._sounds_played += notes[-1] + 1
        picture = board.picture()
        state = (board.lights, set(self._held_since))
        if self._frame.is_stale or picture is not self._picture or state != self._shown:
            self._shown, self._picture = state, picture
            beneath = self._deck.draw(self._frame.surface.width, self._held_since, board.lights)
            self._frame.show(picture, beneath)
