"""Touches and buttons, through the firmware's own loop."""

import pytest

import karel
from karel.device.display import open_input
from karel.device.host import BoardHost
from karel.device.profiles import AGAIN, PAGE, PAUSE, PROFILES, SPEED, STEP
from karel.play.session import session
from karel_sim.board.names import NO_DISPLAY, UNKNOWN_BOARD
from karel_sim.board.virtual_board import VirtualBoard, press
from tests.making import puzzle

STREET = puzzle(">" + "." * 29, {"karel": {"x": 29}}, title="Street", task="Walk.")


@pytest.fixture(params=PROFILES)
def board_id(request):
    return request.param


def drive(board_id, seconds, *presses, data=STREET):
    """Runs for that long. Gives the number of times that main began, and the screen."""
    runs = []

    def main():
        runs.append(1)
        while karel.front_is_clear():
            karel.move()

    with VirtualBoard(board_id, on_demand=True) as board:
        for at, control in presses:
            board.clock.after(
                at, lambda c=control: press(board, session.watcher.bar, c, board.clock.after)
            )
        session.reset(BoardHost())
        returned = board.clock.run_for(seconds, lambda: karel.run(main, data))
    return len(runs), session.watcher, returned


def test_the_ending_is_served_for_good(board_id, capsys):
    runs, screen, returned = drive(board_id, 30)
    assert (runs, screen.pages.ending.status, returned) == (1, "solved", False)
    assert capsys.readouterr().out == "Solved!\n"


def test_pause_holds_and_step_takes_one_action(board_id):
    drive(board_id, 20, (1, PAUSE))
    held = session.world.actions
    assert 0 < held < 12
    drive(board_id, 20, (1, PAUSE), (5, STEP), (7, STEP))
    assert session.world.actions == held + 2
    drive(board_id, 20, (1, PAUSE), (5, PAUSE))
    assert session.world.actions == 29


def test_speed(board_id):
    drive(board_id, 4)
    assert session.world.actions < 25
    drive(board_id, 4, (0.3, SPEED))
    assert session.world.actions == 29


@pytest.mark.parametrize("at", [2, 10], ids=["during", "after"])
def test_run_again(board_id, at):
    runs, screen, _ = drive(board_id, 30, (at, AGAIN))
    assert (runs, screen.pages.ending.status) == (2, "solved")


def test_the_goal_and_the_task_hold_the_run(board_id):
    pages = [
        drive(board_id, 20, *[(1 + 2 * n, PAGE) for n in range(count)])[1] for count in (1, 2, 3)
    ]
    assert [(screen.pages.page, bool(screen.pages.ending)) for screen in pages] == [
        (1, False),
        (2, False),
        (0, True),
    ]


def test_an_unknown_board_plays_without_controls():
    _, screen, _ = drive(UNKNOWN_BOARD, 30)
    assert (screen.bar, screen.pages.ending.status) == (None, "solved")


def test_a_board_with_no_display_prints_the_world(capsys):
    assert drive(NO_DISPLAY, 1, data=puzzle(">.", ".>"))[1:] == (None, True)
    assert "| .   > |" in capsys.readouterr().out


def test_a_board_stops_at_the_first_world_that_fails(capsys):
    worlds = puzzle(">.", ".>", more_worlds=[puzzle(">..", ".>."), puzzle(">", ">")])
    assert drive("pyportal", 30, data=worlds)[0] == 2
    assert "World 2 of 3: Not solved yet." in capsys.readouterr().out


@pytest.mark.parametrize("opening_seconds", [0, 0.004, 0.2])
def test_the_key_that_led_to_a_screen_is_no_press_on_it(monkeypatch, opening_seconds):
    with VirtualBoard("pybadge") as board:
        import keypad

        def slow_event(*values, make=keypad.Event):
            board.clock.sleep(opening_seconds)
            return make(*values)

        board.set_button("select", True)
        with monkeypatch.context() as patch:
            patch.setattr(keypad, "Event", slow_event)
            keys = open_input(board.display, [])
        board.clock.sleep(0.1)
        assert keys.pressed() is None
        board.set_button("a", True)
        assert keys.pressed() == 1


def test_the_menu_is_one_press_from_an_ending_on_a_board_with_two_buttons():
    bar = drive("clue_nrf52840_express", 5, data=puzzle(">.", ".>"))[1].bar
    assert (bar.names[PAUSE], bar.names[bar.highlight]) == ("", "menu")
