// A pupil's programs, earlier versions, ticks and opened puzzles, in localStorage.
//
// It is written at each key press and at once, so that closing the lid loses nothing. Each record
// has a key of its own, "karel:KIND:NAME", so that two tabs never rewrite one list.

const PREFIX = "karel:";
const FORMAT = 1;
const MOST_VERSIONS = 30;
const MINUTES_BETWEEN_VERSIONS = 3;
const LARGE_DELETION = 60;

/** Fires "trouble" when `trouble` (full, refused or "") changes, and "elsewhere" for another tab. */
class SavedWork extends EventTarget {
  // What the browser would not take. It lasts as long as the page, and can still be downloaded.
  unsaved = new Map();
  trouble = "";
  pupil = { id: "", name: "" };
  // For each puzzle, the program as this tab last read or wrote it.
  seen = new Map();

  constructor() {
    super();
    addEventListener("storage", ({ key }) => (!key || key.startsWith(PREFIX)) && this.dispatchEvent(new Event("elsewhere")));
    addEventListener("beforeunload", (event) => this.hasUnsavedProgram() && event.preventDefault());
  }

  hasUnsavedProgram() {
    return [...this.unsaved.keys()].some((key) => key.startsWith(`${PREFIX}program:`));
  }

  read(kind, name) {
    const key = `${PREFIX}${kind}:${name}`;
    try {
      const record = JSON.parse(this.unsaved.get(key) ?? localStorage.getItem(key));
      return record?.format === FORMAT ? record : null;
    } catch {
      return null;
    }
  }

  write(kind, name, record) {
    this.unsaved.set(`${PREFIX}${kind}:${name}`, JSON.stringify({ format: FORMAT, time: Date.now(), ...record }));
    this.flush();
  }

  flush() {
    let trouble = "";
    // Programs first: they matter most, where there is room for only some.
    const isProgram = ([key]) => key.startsWith(`${PREFIX}program:`);
    for (const [key, value] of [...this.unsaved].sort((a, b) => isProgram(b) - isProgram(a))) {
      try {
        localStorage.setItem(key, value);
        this.unsaved.delete(key);
      } catch (error) {
        trouble = error.name === "QuotaExceededError" ? "full" : "refused";
      }
    }
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.dispatchEvent(new Event("trouble"));
  }

  remove(kind, name) {
    this.forget(`${PREFIX}${kind}:${name}`);
  }

  forget(key) {
    this.unsaved.delete(key);
    try {
      localStorage.removeItem(key);
    } catch {
      // Then it was never stored.
    }
  }

  keys() {
    try {
      return [...new Set([...this.unsaved.keys(), ...Object.keys(localStorage)])];
    } catch {
      return [...this.unsaved.keys()];
    }
  }

  names(kind) {
    const start = `${PREFIX}${kind}:`;
    return this.keys().filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
  }

  setting(name) {
    return this.read("setting", name)?.value;
  }

  set(name, value) {
    this.write("setting", name, { value });
  }

  draft({ stem }) {
    return this.read("program", stem);
  }

  program(chapter) {
    return this.draft(chapter)?.text ?? null;
  }

  isChangedElsewhere(chapter) {
    return ![null, this.seen.get(chapter.stem)].includes(this.program(chapter));
  }

  counts({ stem }) {
    return { runs: 0, failed: 0, coached: 0, hints: this.read("hints", stem)?.count ?? 0, ...this.read("counts", stem)?.counts };
  }

  count(chapter, changes) {
    this.write("counts", chapter.stem, { counts: { ...this.counts(chapter), ...changes } });
    this.dispatchEvent(new Event("change"));
  }

  countRun(chapter, isSolved) {
    const { runs, failed } = this.counts(chapter);
    this.count(chapter, { runs: runs + 1, failed: isSolved ? 0 : failed + 1 });
  }

  countHint(chapter, kind) {
    this.count(chapter, { [kind]: this.counts(chapter)[kind] + 1 });
  }

  /** The program, for an editor that will later call save(). */
  open(chapter) {
    const { stem } = chapter;
    this.seen.set(stem, this.program(chapter));
    return this.seen.get(stem);
  }

  /** Says whether another tab had saved something that this one had not seen. That is kept. */
  save(chapter, text) {
    const { stem } = chapter;
    const old = this.program(chapter);
    const clashes = old !== null && old !== text && old !== this.seen.get(stem);
    const isDue = Date.now() - (this.versions(chapter)[0]?.time ?? 0) > MINUTES_BETWEEN_VERSIONS * 60_000;
    this.seen.set(stem, text);
    this.write("program", stem, { text });
    if (clashes) this.keep(chapter, old, "other_tab");
    else if (old !== null && (isDue || charactersLost(old, text) >= LARGE_DELETION)) this.keep(chapter, old, "typed");
    return clashes;
  }

  /** Puts another program in this one's place, which becomes an earlier version. */
  replace(chapter, text) {
    const { stem } = chapter;
    const old = this.program(chapter);
    if (old !== null && old !== text) this.keep(chapter, old, "replaced");
    this.seen.set(stem, text);
    this.write("program", stem, { text });
  }

  /** The latest first: `{name, text, time, why}`. */
  versions({ stem }) {
    const kind = `earlier/${stem}`;
    const versions = this.names(kind).map((name) => ({ name, ...this.read(kind, name) }));
    return versions.filter(({ text }) => typeof text === "string").sort((a, b) => b.time - a.time);
  }

  keep(chapter, text, why) {
    const kind = `earlier/${chapter.stem}`;
    const versions = this.versions(chapter);
    const twin = versions.find((version) => version.text === text);
    const time = Math.max(Date.now(), (versions[0]?.time ?? 0) + 1);
    const name = twin?.name ?? `${time}-${Math.random().toString(36).slice(2, 8)}`;
    this.write(kind, name, { text, time, why: twin?.why === "solved" ? "solved" : why });
    if (twin || versions.length < MOST_VERSIONS) return;
    // The oldest goes, but not one that solved the puzzle or was pushed aside while others remain.
    const routine = versions.slice(10).findLast((version) => ["typed", "ran"].includes(version.why));
    this.remove(kind, (routine ?? versions.at(-1)).name);
  }

  /** `{text, star}` once it is solved. A tick for a puzzle that has since changed does not count. */
  solved({ stem, fingerprint }) {
    const record = this.read("solved", stem);
    return record?.fingerprint === fingerprint ? record : null;
  }

  markSolved(chapter, text, star) {
    star ||= Boolean(this.solved(chapter)?.star);
    this.write("solved", chapter.stem, { text, star, fingerprint: chapter.fingerprint });
    // Once, since Firefox asks the pupil each time.
    if (!this.setting("asked_to_persist")) navigator.storage?.persist?.().catch(() => {});
    this.set("asked_to_persist", true);
  }

  /** For the next pupil at a shared computer. */
  forgetAll() {
    this.seen.clear();
    for (const key of this.keys().filter((each) => each.startsWith(PREFIX))) this.forget(key);
    this.flush();
  }
}

/** How much of `before` lies between the parts that both begin and end with. */
function charactersLost(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before.length - start - end;
}

export const work = new SavedWork();
