"""A child can read all of what the screen has to say, on every board."""

import pytest
from PIL import Image

import karel
from karel import messages
from karel.device.profiles import PAGE, PAUSE, PROFILES, STEP
from karel.play.session import session
from karel_sim.board.panel import BYTES_PER_PIXEL, as_shown
from tests.making import puzzle, scene
from tests.screen.looking import lines_shown, push

SQUARE = "/".join(["....."] * 4 + [">...."])
# One of each size of screen.
SIZES = list({PROFILES[board][:2]: board for board in PROFILES}.values())
FAULTS = {
    "wall": lambda: [karel.move() for _ in range(9)],
    "long advice": lambda: turn_right(),  # noqa: F821
    "colour": lambda: karel.paint_corner("zzz"),
    "differences": lambda: [(karel.put_beeper(), karel.move()) for _ in range(4)],
}


def squeezed(*texts):
    return "".join("".join(texts).split())


def read_all(board, screen):
    lines = lines_shown(board)
    while screen.pages.more:
        push(board, STEP)
        lines += lines_shown(board)
    return squeezed(*lines)


@pytest.mark.parametrize("board_id", SIZES)
@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("fault", FAULTS)
def test_every_reason_can_be_read_whole(end, board_id, lang, fault):
    messages.set_language(lang)
    board, screen = end(FAULTS[fault], puzzle(SQUARE, SQUARE), board_id)
    from karel.screen.lettering import wording

    read = read_all(board, screen)
    reasons = [squeezed(wording(reason)) for reason in screen.pages.ending.reasons()]
    assert len(reasons) > 1
    assert [reason for reason in reasons if reason not in read] == []
    assert screen.pages.view, "The world is seen too."


@pytest.mark.parametrize("board_id", SIZES)
def test_the_advice_needs_no_press(end, board_id):
    board, _ = end(FAULTS["wall"], puzzle(SQUARE), board_id)
    assert squeezed(messages.say("error.blocked_hint")) in squeezed(*lines_shown(board))


@pytest.mark.parametrize("board_id", SIZES)
def test_a_long_title_task_and_hint_can_be_read_whole(end, board_id):
    title, task, hint = (" ".join(f"{word}{n}" for n in range(60)) for word in "ABC")
    data = puzzle(SQUARE, title=title, task=task, hints=[hint])
    read = read_all(*end(karel.move, data, board_id, [PAGE, PAGE]))
    assert read == squeezed(title, task, "Hint 1", hint)


def test_a_larger_screen_shows_no_less_text(end):
    data = puzzle(SQUARE, task="word " * 900)
    shown = [
        len(squeezed(*lines_shown(end(karel.move, data, board_id, [PAGE, PAGE])[0])))
        for board_id in ("pyportal", "pyportal_titano", "adafruit_fruit_jam")
    ]
    assert shown[0] == min(shown)


def test_pause_is_not_offered_after_the_end(end):
    board, screen = end(karel.move, puzzle(SQUARE))
    assert screen.bar.names == ["", "step", "menu", "again", "goal", "sound"]
    push(board, PAUSE)
    assert not screen.controls.paused
    _, screen = end(FAULTS["differences"], puzzle(SQUARE, SQUARE))
    assert screen.bar.names[:2] == ["step", "more"]


@pytest.mark.parametrize(("bag", "shown"), [(None, ""), (0, "Bag 0"), ("infinite", "Bag endless")])
def test_an_empty_bag_is_shown_only_where_it_stops_karel(show, end, bag, shown):
    data = puzzle(scene(">.", bag))
    for board, _ in (show(data), end(karel.move, data)):
        heading = " ".join(lines_shown(board, (0, 0, 320, 28))).strip()
        assert heading.partition("Bag")[1:] == (shown[:3], shown[3:])


def glyphs(text):
    """The dots of that text in the board's font, cut to their bounds."""
    import terminalio

    picture = Image.new("1", (6 * len(text), 12))
    for x in range(picture.width):
        for y in range(12):
            picture.putpixel(
                (x, y), terminalio.FONT.bitmap[(ord(text[x // 6]) - 32) * 6 + x % 6, y]
            )
    return dots(picture)


def dots(picture):
    picture = picture.convert("L").point(lambda level: 255 * (level > 0))
    picture = picture.crop(picture.getbbox())
    return picture.size, picture.tobytes()


@pytest.mark.parametrize("board_id", ["pyportal", "pybadge"])
@pytest.mark.parametrize(
    ("labels", "column", "row"), [({}, "3", "4"), ({"labels": "letters"}, "D", "1")]
)
def test_the_axes_name_corners_as_the_messages_do(show, board_id, labels, column, row):
    board, screen = show(puzzle(SQUARE, **labels), board_id)
    view, picture = screen.pages.view, board.image()
    x, y, tile = view.group.x, view.group.y, view.tile
    assert dots(
        picture.crop((x + 3 * tile, y + 5 * tile, x + 4 * tile, y + 5 * tile + 11))
    ) == glyphs(column)
    assert dots(picture.crop((x - 8, y, x, y + tile))) == glyphs(row)


def corner(board, screen, x, y):
    view = screen.pages.view
    left = view.group.x + (x - view.left) * view.tile
    top = view.group.y + (view.top - y) * view.tile
    return board.image().crop((left, top, left + view.tile, top + view.tile))


def crowded(count, at):
    """Small tiles, and a pile under Karel or beside it."""
    rows = "/".join(["." * 16] * 9 + [">" + "." * 15])
    return puzzle(scene(rows, "infinite", beeper_counts={f"{at}, 0": count}))


def test_every_digit_of_a_large_pile_shows(show):
    counts = (12345, 22345, 12346, 99999)
    assert len({corner(*show(crowded(n, 1), "pybadge"), 1, 0).tobytes() for n in counts}) == 4


def test_a_pile_that_outgrows_its_tile_gets_larger_tiles(show):
    board, screen = show(crowded(9, 0), "pybadge")
    before = screen.pages.view.tile
    karel.put_beeper()
    karel.move()
    assert screen.pages.view.tile > before
    assert corner(board, screen, 0, 0) != corner(*show(crowded(11, 0), "pybadge"), 0, 0)


@pytest.mark.parametrize("board_id", ["pyportal", "pybadge"])
def test_a_count_never_hides_karel_nor_karel_a_count(show, board_id):
    from_one = corner(*show(crowded(1, 0), board_id), 0, 0)
    board, screen = show(crowded(7, 0), board_id)
    assert corner(board, screen, 0, 0) == from_one
    assert as_shown(0xFFDC45) in {color for _, color in corner(board, screen, 0, 1).getcolors()}


def test_a_page_turn_draws_one_screen_and_leaves_nothing_behind(end):
    board, _ = end(FAULTS["wall"], puzzle(SQUARE, SQUARE))
    ending = board.image()
    for _ in range(3):
        before = board.panel.bytes_sent
        push(board, PAGE)
        picture = board.image()
        assert board.panel.bytes_sent - before == 320 * 240 * BYTES_PER_PIXEL
        has_banner = as_shown(0xD82830) in {color for _, color in picture.getcolors()}
        assert has_banner == (session.watcher.pages.page == 0)
    assert picture == ending
