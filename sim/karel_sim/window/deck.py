"""The strip under a live board's screen: its reset button, lights and buttons."""

from collections.abc import Collection, Sequence

from karel_sim.board.outputs import Color
from karel_sim.window.frame import Point, pygame

HEIGHT = 84
RESET = "reset"

_BOARD, _BUTTON, _PRESSED, _INK, _UNLIT = "#1b2338", "#3a4568", "#ffc83d", "#ffffff", "#0c101c"
_ARROWS = {"right": 0, "down": 90, "left": 180, "up": 270}
_ORDER = ("left", "up", "down", "right", "select", "start", "a", "b")
_MARGIN, _GAP, _SIDE, _WIDE = 14, 8, 40, 66
_LIGHT_RADIUS = 8


class Deck:
    """Its words are those printed on the boards themselves, so they are not translated."""

    def __init__(self, buttons: Collection[str]) -> None:
        pygame.font.init()
        self._font = pygame.font.Font(None, 20)
        self._names = [name for name in _ORDER if name in buttons]
        self._places: dict[str, pygame.Rect] = {}

    def button_at(self, point: Point) -> str | None:
        return next((name for name, at in self._places.items() if at.collidepoint(point)), None)

    def draw(self, width: int, held: Collection[str], lights: Sequence[Color]) -> pygame.Surface:
        surface = pygame.Surface((width, HEIGHT))
        surface.fill(_BOARD)
        self._lay_out(width)
        for name, place in self._places.items():
            self._draw_button(surface, name, place, name in held)
        for number, color in enumerate(lights):
            x = width // 2 + (2 * number + 1 - len(lights)) * 2 * _LIGHT_RADIUS
            # A NeoPixel that is sent very little is still bright to the eye.
            shown = [level * 255 // max(color) for level in color] if any(color) else _UNLIT
            pygame.draw.aacircle(surface, _BUTTON, (x, 17), _LIGHT_RADIUS + 2)
            pygame.draw.aacircle(surface, shown, (x, 17), _LIGHT_RADIUS)
        return surface

    def _lay_out(self, width: int) -> None:
        top, right = HEIGHT - _SIDE - _GAP, width - _MARGIN
        self._places = {RESET: pygame.Rect(_MARGIN, _GAP // 2, _WIDE, top - _GAP)}
        for name in reversed(self._names):
            across = _WIDE if name in ("select", "start") else _SIDE
            self._places[name] = pygame.Rect(right - across, top, across, _SIDE)
            right -= across + _GAP

    def _draw_button(
        self, surface: pygame.Surface, name: str, place: pygame.Rect, is_held: bool
    ) -> None:
        pygame.draw.rect(surface, _PRESSED if is_held else _BUTTON, place, border_radius=10)
        ink = _BOARD if is_held else _INK
        if name in _ARROWS:
            corners = (pygame.Vector2(10, 0).rotate(_ARROWS[name] + turn) for turn in (0, 120, 240))
            pygame.draw.polygon(surface, ink, [place.center + corner for corner in corners])
        else:
            word = self._font.render(name.upper(), True, ink)
            surface.blit(word, word.get_rect(center=place.center))
