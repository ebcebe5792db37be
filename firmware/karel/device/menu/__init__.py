"""The board on its own. A program that runs loads none of this."""

from karel.device.display import find_display
from karel.messages import Message
from karel.play.session import session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.engine.ending import Failure


def open_menu() -> None:
    """It returns only if there is no screen to show it on."""
    if find_display() is None:
        session.host.report(Message("menu.no_screen"))
        return
    from karel.device.menu.frame import Frame
    from karel.device.menu.home import serve

    serve(Frame())


def show_failure(failure: "Failure") -> None:
    """One that came before there was a world to draw."""
    if find_display() is None:
        return
    from karel.device.menu.frame import Frame
    from karel.device.menu.reading import failure_pages, read

    frame = Frame()
    read(frame, *failure_pages(failure), leave="menu")
    from karel.device.menu.home import serve

    serve(frame)
