"""The desk with no mouse: each control is reached by Tab, and the focus is never dropped."""

import pytest

from tests.making import program, save
from tests.web.pupil import Pupil

pytestmark = pytest.mark.xdist_group("desk")

MOST_TABS = 120
HAS_FOCUS = "(control) => control.matches(':focus')"


class Typist(Pupil):
    def __init__(self, page, address):
        super().__init__(page, address)
        # Playwright catches choosers only a while after its first listener: a key can be faster.
        page.on("filechooser", lambda _: None)

    def tab_to(self, control):
        control.wait_for()
        assert self.page.evaluate("document.activeElement !== document.body"), control
        for _ in range(MOST_TABS):
            if control.evaluate(HAS_FOCUS):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never came to {control}")

    def press(self, name):
        self.tab_to(self.page.get_by_role("button", name=name, exact=True).last)
        self.page.keyboard.press("Enter")

    def write(self, field, text):
        self.tab_to(field)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def next_step(self):
        self.tab_to(self.page.get_by_role("tab", selected=True))
        self.page.keyboard.press("ArrowRight")


def test_a_unit_is_written_handed_out_and_marked(teacher, tmp_path):
    page = teacher.page
    typist = Typist(page, teacher.address)
    typist.press("Make the first unit")
    typist.press("Keep them here")
    typist.until("document.activeElement.id === 'new-unit'")
    typist.press("Add chapters")
    typist.tab_to(page.get_by_label("1 First steps"))
    page.keyboard.press("Space")
    typist.press("Add")
    typist.press("Add a puzzle of your own")
    page.keyboard.type("step\n")
    page.wait_for_selector("#width")
    page.wait_for_selector("dialog[open]", state="detached")
    typist.write(page.locator("#answer"), program("move()", "step"))
    page.keyboard.press("Escape")  # Or Tab would indent.
    typist.tab_to(page.locator("#record-answer"))
    page.keyboard.press("Enter")
    page.wait_for_selector("#problems :text('solves')")
    typist.press("Done")

    typist.next_step()
    assert typist.download(tmp_path, "Download the handout").stat().st_size

    typist.next_step()
    typist.tab_to(page.locator("#work-button"))
    with page.expect_file_chooser() as asked:
        page.keyboard.press("Enter")
    asked.value.set_files(save(tmp_path / "Ada.py", program("turn_left()", "step")))
    cell = page.get_by_label("Ada, step")
    typist.tab_to(cell)
    page.keyboard.press("Enter")
    typist.press("Step through it")
    page.wait_for_selector("dialog [data-name=previous]:focus")
    typist.write(page.get_by_label("Your own mark"), "0.5")
    page.keyboard.press("Enter")
    page.wait_for_selector("dialog[open]", state="detached")
    assert cell.evaluate(HAS_FOCUS)
    assert b"0.5" in typist.download(tmp_path, "Download the gradebook").read_bytes()
    assert not teacher.faults
