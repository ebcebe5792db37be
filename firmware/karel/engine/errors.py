"""What Karel raises. Each carries its whole sentence, for a board's own traceback to show."""

from karel.messages import Message


class KarelError(Exception):
    """Karel could not do what the program asked."""

    def __init__(self, message: Message, hint: Message) -> None:
        super().__init__(message.text() + " " + hint.text())
        self.message = message
        self.hint = hint


class FrontIsBlocked(KarelError):
    """move() met a wall, a shark or the edge of the world."""


class BeeperNotPresent(KarelError):
    """pick_beeper() found no beeper."""


class NoBeepersInBag(KarelError):
    """put_beeper() found the bag empty."""


class UnknownColor(ValueError):
    """No paint has that name."""

    def __init__(self, message: Message, hint: Message) -> None:
        super().__init__(message.text() + " " + hint.text())
        self.message = message
        self.hint = hint


class UsageError(Exception):
    """The program set Karel up wrongly: no puzzle, no main(), or an impossible setting."""

    def __init__(self, message: Message, hint: Message) -> None:
        super().__init__(message.text() + " " + hint.text())
        self.message = message
        self.hint = hint


class InputError(Exception):
    """A file or a request that cannot be used. `message` is the first of its `problems`."""

    def __init__(self, message: Message, *more: Message) -> None:
        super().__init__(message.text())
        self.message = message
        self.problems = (message,) + more


class PuzzleError(InputError):
    """A puzzle that was read, and is broken."""
