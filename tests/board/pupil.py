"""A pupil at a live board, who sees its buttons and has only its own input to press them with."""

import gc

from karel.device import profiles


def look(board):
    """It runs in the board's process."""
    from karel.play.session import session

    frames = [each for each in gc.get_objects() if type(each).__name__ == "Frame"]
    frame = next((each for each in frames if vars(each).get("bar")), None)
    bar = frame.bar if frame else session.watcher.bar
    spots = (
        [(40, frame.area[1] + 5 + row * frame._pitch) for row in range(frame._rows)]
        if frame
        else []
    )
    names = [*range(len(spots)), *bar.names]
    spots += map(bar.center_of, range(len(bar.names)))
    return names, spots, frame.focus if frame else bar.highlight, bool(frame)


def icons_in_rows(board):
    from karel.screen import ICONS
    from karel.screen.drawing import ICON_SHEET

    groups = [
        each for each in board.display.root_group if hasattr(each, "scale") and len(each) == 1
    ]
    return [ICONS[each[0][0]] for each in groups if getattr(each[0], "bitmap", None) is ICON_SHEET]


class Pupil:
    """`inputs` has each touch and key so far, for another machine to be given."""

    def __init__(self, board):
        self.board = board
        self.inputs = []
        board.wait(1)

    def sees(self):
        return [name for name in self.board.call(look)[0] if name != ""]

    def ticks(self):
        return self.board.call(icons_in_rows)

    def press(self, *wanted):
        """Each is a button's name or a row's number."""
        for name in wanted:
            self._hear_the_tune_out()
            names, spots, _, is_menu = self.board.call(look)
            assert name in names, names
            if self.board.buttons:
                self._reach(names.index(name), is_menu)
            else:
                self.inputs.append(tuple(spots[names.index(name)]))
                self.board.tap(*self.inputs[-1])
            self.board.wait(0.3)

    def _hear_the_tune_out(self):
        """The board takes no press while it plays, so the focus would seem not to move."""
        for _ in range(20):
            if not (self.board.sounds and self.board.sounds[-1][1]):
                return
            self.board.wait(0.1)
        raise AssertionError("The tune never ended.")

    def _reach(self, place, is_menu):
        kind, _, roles = profiles.controls(self.board.board_id)
        keys = profiles.button_names(kind, len(roles))
        if len(keys) == 1:
            onward = choose = "a"
        elif is_menu and len(keys) > 2:
            onward, choose = "select" if "select" in keys else "down", "a"
        else:
            onward, choose = (keys[roles.index(each)] for each in (profiles.NEXT, profiles.CHOOSE))
        for _ in range(20):
            is_there = self.board.call(look)[2] == place
            key = choose if is_there else onward
            self.inputs.append(keys.index(key))
            self.board.hold(key, 0.7 if is_there and len(keys) == 1 else 0.1)
            if is_there:
                return
        raise AssertionError("The focus never came there.")
