import assert from "node:assert/strict";
import { test } from "node:test";
import { merged } from "../../../host_tools/karel_tools/web/pupil/saving/merging.js";
import { NOT_BEGUN } from "../../../host_tools/karel_tools/web/pupil/saving/portfolio.js";
import { SavedWork } from "../../../host_tools/karel_tools/web/pupil/saving/saved_work.js";
import { MemoryStorage } from "../../../host_tools/karel_tools/web/pupil/saving/storage.js";

const COURSE = { one: { fingerprint: "new", formerFingerprint: "old" } };
const ONE = { unit: "course", stem: "one", ...COURSE.one };
const texts = (work, place = ONE) => work.versions(place).map(({ text }) => text);
const noise = (seed, length) =>
  Array.from({ length }, (_, at) => Math.floor(Math.abs(Math.sin(seed * 999 + at)) * 1e6) % 36)
    .map((digit) => digit.toString(36))
    .join("");

test("holding Backspace keeps the whole program as a version", () => {
  const work = new SavedWork(new MemoryStorage(), COURSE);
  const whole = "def main():\n    move()\n    move()\n    turn_left()\n";
  work.open(ONE);
  work.keep(ONE, "earlier", "ran");
  for (let length = whole.length; length >= 0; length--) work.save(ONE, whole.slice(0, length));
  assert.ok(texts(work).includes(whole));
});

test("a drawing is its pupil's alone, and goes with them", () => {
  const storage = new MemoryStorage();
  new SavedWork(storage, COURSE).keepDrawing("a maze");
  const work = new SavedWork(storage, COURSE);
  const { id } = work.pupil;
  assert.equal(work.drawing, "a maze");
  work.addPupil("Bo");
  assert.equal(work.drawing, "");
  work.choose(id);
  work.removePupil();
  assert.ok(!storage.keys().some((key) => storage.get(key).includes("a maze")));
});

test("many versions never push out the one that solved", () => {
  const work = new SavedWork(new MemoryStorage(), COURSE);
  work.keep(ONE, "good", "solved");
  for (let number = 0; number < 99; number++) work.keep(ONE, `try ${number}`, "ran");
  assert.deepEqual(
    [texts(work).length, texts(work)[0], texts(work).at(-1)],
    [30, "try 98", "good"],
  );
});

test("old versions give way before a program does", () => {
  const storage = new MemoryStorage();
  const work = new SavedWork(storage, COURSE);
  work.keep(ONE, noise(1, 2000), "ran");
  storage.room = storage.used;
  work.save(ONE, "x".repeat(500));
  assert.equal(work.trouble, "");
  assert.equal(new SavedWork(storage, COURSE).program(ONE), "x".repeat(500));
});

test("a browser's store holds the whole course for a class of thirty", () => {
  const storage = new MemoryStorage(5_200_000);
  const work = new SavedWork(storage, COURSE);
  for (let pupil = 0; pupil < 30; pupil++) {
    work.addPupil(`Pupil ${pupil}`);
    const each = (chapter) => ({
      ...NOT_BEGUN,
      unit: "course",
      stem: `chapter${chapter}`,
      text: "x".repeat(1000),
      solved: { text: "y".repeat(1000), fingerprint: "f", star: false, time: 1 },
      versions: [],
    });
    const all = Array.from({ length: 53 }, (_, chapter) => each(chapter));
    work.accept(work.pupil.id, { ...work.portfolio(), work: all }, "file");
  }
  assert.deepEqual([work.trouble, work.pupils().length], ["", 30]);
});

test("a tab that has not heard of a deletion cannot write the work back", () => {
  const storage = new MemoryStorage();
  const first = new SavedWork(storage, COURSE);
  first.save(ONE, "secret");
  const second = new SavedWork(storage, COURSE);
  first.removePupil();
  second.markSolved(ONE, "secret", false);
  assert.ok(!storage.keys().some((key) => storage.get(key).includes("secret")));
});

test("both sides of a clash between tabs are kept", () => {
  const storage = new MemoryStorage();
  const first = new SavedWork(storage, COURSE);
  first.save(ONE, "start");
  const second = new SavedWork(storage, COURSE);
  second.open(ONE);
  first.save(ONE, "first");
  assert.ok(second.save(ONE, "second"));
  assert.deepEqual([first.program(ONE), texts(first)[0]], ["second", "first"]);
});

test("release 0.1.0 can neither clear nor overwrite the new store", () => {
  const storage = new MemoryStorage();
  const old = (key, record) =>
    storage.set(`karel:${key}`, JSON.stringify({ format: 1, ...record }));
  old("program:one", { text: "then", time: 5 });
  old("solved:one", { text: "then", fingerprint: "old", time: 5 });
  const work = new SavedWork(storage, COURSE);
  assert.deepEqual([work.open(ONE), work.solved(ONE).text], ["then", "then"]);
  work.save(ONE, "now");
  old("program:one", { text: "from the stick", time: 6 });
  assert.ok(texts(new SavedWork(storage, COURSE)).includes("from the stick"));
  for (const key of storage.keys()) if (key.startsWith("karel:")) storage.remove(key);
  assert.equal(new SavedWork(storage, COURSE).program(ONE), "now");
});

test("a folder that is filled anew each week gives a new unit, and not a correction", () => {
  const handout = (title) => {
    const chapter = { title, fingerprint: title };
    const puzzles = [{ stem: "walk", data: title, sheet: null, chapter }];
    return { name: "", work: [], units: [{ key: "+0", id: "hw", title: "hw", time: 0, puzzles }] };
  };
  const { portfolio } = merged({ name: "", units: [], work: [] }, handout("To the wall"), COURSE);
  assert.equal(merged(portfolio, handout("Stairs"), COURSE).portfolio.units.length, 2);
});
