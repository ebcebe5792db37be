"""A later visit starts Python from the memory that the first one kept, and can do without it."""

import pytest

from tests.making import CHAPTER_1, program
from tests.web.pupil import HAS_SNAPSHOT, IS_SNAPSHOT_KEPT

pytestmark = pytest.mark.xdist_group("app")

WHAT_PYTHON_HAS = program(
    """
    import sys, random
    print("karel_sim.challenge" in sys.modules, "karel.maze" in sys.modules)
    print(random.random())
    """
)
DAMAGE_SNAPSHOT = """new Promise((done) => {
    indexedDB.open("karel").onsuccess = ({target: {result}}) => {
        const change = result.transaction("shelf", "readwrite");
        const shelf = change.objectStore("shelf");
        shelf.get("compiled").onsuccess = ({target: {result: kept}}) => {
            new Uint8Array(kept.snapshot).fill(7, 9000, 9100);
            shelf.put(kept, "compiled");
        };
        change.oncomplete = () => done();
    };
})"""


@pytest.fixture
def returning(pupil):
    pupil.until(IS_SNAPSHOT_KEPT)
    return pupil


def test_each_visit_has_its_modules_ready_and_random_numbers_of_its_own(returning):
    printed = []
    for _ in range(2):
        returning.visit("karel_ch01").run(WHAT_PYTHON_HAS)
        printed.append(returning.page.inner_text('[data-name="output"]').split())
    assert [words[:2] for words in printed] == [["True", "True"]] * 2
    assert printed[0][2] != printed[1][2]


def test_a_damaged_snapshot_costs_only_time_and_is_made_again(returning):
    returning.page.evaluate(DAMAGE_SNAPSHOT)
    returning.visit("karel_ch01").until("karel.python.state === 'ready'")
    assert "Solved!" in returning.run(program(CHAPTER_1))
    returning.until(HAS_SNAPSHOT)
