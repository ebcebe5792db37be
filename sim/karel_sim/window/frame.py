"""The pygame window: shows a board's screen, scaled by a whole number, and gives its events."""

import os
from collections.abc import Iterator

from PIL.Image import Image

from karel_sim.data import SHEETS

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# SDL would turn Ctrl-C into an event of its own.
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")

import pygame as pygame

_SHARE_OF_DESKTOP = 0.75

Point = tuple[int, int]


class CannotOpen(Exception):
    pass


class Closed(BaseException):
    """The person closed the window."""


class Frame:
    """`below` pixels under the screen are left for the caller. `is_stale` asks for a new `show`."""

    def __init__(self, size: Point, title: str, below: int = 0) -> None:
        self.is_stale = True
        self._size, self._below = size, below
        try:
            pygame.display.init()
            width, height = pygame.display.get_desktop_sizes()[0]
            scale = self._scale_within(width * _SHARE_OF_DESKTOP, height * _SHARE_OF_DESKTOP)
            pygame.display.set_mode((size[0] * scale, size[1] * scale + below), pygame.RESIZABLE)
        except pygame.error as error:
            raise CannotOpen(error) from None
        if pygame.display.get_driver() in ("dummy", "offscreen"):
            self.close()
            raise CannotOpen("no display")
        pygame.display.set_caption(title)
        sheet = pygame.image.load(SHEETS / "robot_24.bmp")
        pygame.display.set_icon(sheet.subsurface((0, 0, 24, 24)))

    def close(self) -> None:
        pygame.quit()

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def show(self, screen: Image, beneath: pygame.Surface | None = None) -> None:
        picture = pygame.image.frombytes(screen.tobytes(), self._size, "RGB")
        area, surface = self._area(), self.surface
        surface.fill("black")
        surface.blit(pygame.transform.scale(picture, area.size), area)
        if beneath:
            surface.blit(beneath, (0, surface.height - self._below))
        pygame.display.flip()
        self.is_stale = False

    def events(self) -> Iterator[pygame.Event]:
        """Raises Closed."""
        for event in pygame.event.get():
            is_escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            if event.type == pygame.QUIT or is_escape:
                raise Closed
            self.is_stale |= event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED)
            yield event

    def pixel_at(self, position: Point) -> Point | None:
        """The pixel of the board's screen that lies at a position in the window."""
        area = self._area()
        if not area.collidepoint(position):
            return None
        scale = area.width // self._size[0]
        return (position[0] - area.x) // scale, (position[1] - area.y) // scale

    def _scale_within(self, width: float, height: float) -> int:
        return max(1, int(min(width / self._size[0], (height - self._below) / self._size[1])))

    def _area(self) -> pygame.Rect:
        width, height = self.surface.size
        scale = self._scale_within(width, height)
        area = pygame.Rect(0, 0, self._size[0] * scale, self._size[1] * scale)
        return area.move_to(center=(width // 2, (height - self._below) // 2))
