// @ts-check
// Opening files: what they would change is shown first, and what was accepted can be undone.

import { fileAsBase64 } from "../shared/base64.js";
import { element } from "../shared/dom.js";
import { fromLink } from "../shared/links.js";
import { TILE } from "../shared/theme.js";
import { addressOf, chapters, titleOf } from "./chapters.js";
import { calledBy } from "./pupils.js";
import { python } from "./python.js";
import { newId } from "./saving/lockers.js";
import { merged } from "./saving/merging.js";
import { COURSE, isBegun, isSameName, nameOf } from "./saving/portfolio.js";
import { say, site } from "../shared/site.js";
import {
  button,
  closing,
  haltText,
  list,
  menu,
  notify,
  openDialog,
  paragraph,
} from "../shared/widgets.js";
import { stamped, work } from "./work.js";

/** @import { Choices, Merged, UnitChange } from "./saving/merging.js" */
/** @import { Chapter, Place, Unit, Work } from "./saving/portfolio.js" */
/** @typedef {{name: string | null, units: Unit[], work: Work[], problems: string[]}} Found */

const MOST_BYTES = 20 * 2 ** 20;

/**
 * @param {File[]} files
 * @param {Chapter | null} current  The one on the screen.
 * @param {boolean} isLinked  A teacher's link, which needs no question if it only adds its unit.
 */
export async function openFiles(files, current, isLinked = false) {
  const dialog = openDialog(say("app.open")).fill([paragraph(say("app.reading"), "busy")]);
  const asker = work.pupil.id;
  let found;
  try {
    found = await read(files, current);
  } catch (error) {
    const text = error instanceof DOMException ? say("app.unreadable") : haltText(error);
    return dialog.fill([paragraph(text, "halt bad")]);
  }
  if (!dialog.open || asker !== work.pupil.id) return dialog.close();
  const preview = new Preview(
    dialog,
    found,
    isLinked && found.units[0]
      ? unitTitle(found.units[0])
      : files.map(({ name }) => name).join(", "),
  );
  if (isLinked && preview.onlyAdds) preview.accept();
  else preview.draw();
}

/** @param {Record<string, string>} texts  By the file's name. */
const openTexts = (texts) =>
  openFiles(
    Object.entries(texts).map(([name, text]) => new File([text], name)),
    null,
    true,
  );

/** @param {string} linked  See desk/handing_out.js. It can hold puzzles, and never a program. */
export async function openLinkedUnit(linked) {
  history.replaceState(null, "", "#/");
  let texts;
  try {
    texts = JSON.parse(fromLink(linked) ?? "");
    if (
      !Object.keys(texts).every(
        (name) => /^[^/\\]+\.json$/.test(name) && name !== "karel-work.json",
      )
    )
      throw new Error();
  } catch {
    return openDialog(say("app.open")).fill([paragraph(say("app.link_broken"), "halt bad")]);
  }
  await openTexts(texts);
}

/** An empty world with no goal and an endless bag. Each size has a program of its own. */
export function offerFreeWorld() {
  const dialog = openDialog(say("app.free"));
  const sides = [12, 8].map((value) =>
    element("input", { type: "number", min: 1, max: site.maxSide, required: true, value }),
  );
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    const [width, height] = sides.map((side) => side.valueAsNumber);
    /** @param {string} code */
    const inAll = (code) =>
      Object.fromEntries(
        Object.entries(site.catalogue).map(([language, lines]) => [
          language,
          lines[code].replace("{size}", `${width}×${height}`),
        ]),
      );
    const world = Array.from({ length: height }, () => Array(width).fill(TILE.OPEN));
    const input = { world, karel: { x: 0, y: 0, direction: "east", bag: "infinite" } };
    const puzzle = { title: inAll("app.free_title"), task: inAll("app.free_task"), input };
    openTexts({ [`free_${width}x${height}.json`]: JSON.stringify(puzzle) });
  };
  const fields = ["app.width", "app.height"].map((code, at) =>
    element("label", { class: "field" }, say(code), sides[at]),
  );
  const form = element(
    "form",
    { class: "row", onsubmit },
    ...fields,
    element("input", { type: "submit", hidden: true }),
  );
  dialog.fill(
    [paragraph(say("app.free_task")), form],
    [button(say("app.accept"), () => form.requestSubmit(), "primary")],
  );
}

/**
 * @param {File[]} files
 * @param {Chapter | null} current
 * @returns {Promise<Found>}
 */
async function read(files, current) {
  const small = files.filter(({ size }) => size <= MOST_BYTES);
  /** @param {File} file */
  const content = async (file) => ({
    name: file.name,
    bytes: await fileAsBase64(file),
  });
  const brief = (/** @type {Record<string, any>} */ { unit, stem, fileName }) => ({
    unit,
    stem,
    fileName,
  });
  const course = Object.entries(site.course).map(([stem, each]) => ({
    ...each,
    unit: COURSE,
    stem,
  }));
  const request = {
    files: await Promise.all(small.map(content)),
    known: [...(current ? [current] : []), ...chapters(), ...course].map(brief),
    current: current && brief(current),
  };
  const found = await python.ask("open", request, ["opening"]);
  const large = files.filter((file) => !small.includes(file));
  found.problems.push(...large.map(({ name }) => say("app.too_large", { file: name })));
  return { ...found, units: found.units.map(stamped) };
}

class Preview {
  /** @type {Required<Choices>} */
  #choices = { corrects: {}, usesFile: {} };
  #newcomer = newId();
  #dialog;
  #found;
  #file;
  #owner;

  /**
   * @param {any} dialog
   * @param {Found} found
   * @param {string} file
   */
  constructor(dialog, found, file) {
    this.#dialog = dialog;
    this.#found = found;
    this.#file = file;
    this.#owner = this.#likelyOwner();
  }

  /** Somebody's saved work joins what is here only under the same name, or where that is empty. */
  #likelyOwner() {
    const { name } = this.#found;
    const here = work.pupil;
    if (name === null || (name && isSameName(name, here.name))) return here.id;
    const namesake = work.pupils().find((pupil) => name && isSameName(pupil.name, name));
    const isFree = !(name && here.name) && !work.portfolio().work.some(isBegun);
    return namesake?.id ?? (isFree ? here.id : this.#newcomer);
  }

  /** Worked out afresh each time, since another tab may have written meanwhile. */
  get #result() {
    const file = { ...this.#found, name: this.#found.name ?? "" };
    return merged(work.portfolio(this.#owner), file, site.course, this.#choices);
  }

  get onlyAdds() {
    const { units, differing } = this.#result;
    const isPlain = (/** @type {UnitChange} */ { state, rival }) =>
      state !== "corrected" && (!rival || !this.#found.units[0].title);
    return (
      units.length > 0 && units.every(isPlain) && !differing.length && !this.#found.problems.length
    );
  }

  draw(focused = "") {
    const { problems, name, units, work: arriving } = this.#found;
    const close = closing(say("app.close"), undefined, "primary");
    if (!units.length && !arriving.length) {
      const said = problems.length
        ? list(problems, "problems")
        : paragraph(say("app.nothing_inside"));
      return this.#dialog.fill([said], [close]);
    }
    const result = this.#result;
    const titles = (/** @type {Place[]} */ places) => places.map((each) => titleIn(result, each));
    const changes = [
      ...result.units.filter(({ rival }) => !rival).map(unitSentence),
      result.added.length > 0 && say("app.adds_programs", { count: result.added.length }),
      result.ticked.length > 0 && say("app.adds_ticks", { count: result.ticked.length }),
      ...titles(result.unticked).map((title) => say("app.loses_tick", { title })),
    ].filter(Boolean);
    const questions = [
      ...result.units.filter(({ rival }) => rival).map((change) => this.#unitQuestion(change)),
      result.differing.length > 0 && paragraph(say("app.differs")),
      ...result.differing.map((place) => this.#programQuestion(place, titleIn(result, place))),
    ].filter(Boolean);
    this.#dialog.fill(
      [
        name !== null && this.#ownerQuestion(name),
        list(changes),
        ...questions,
        !changes.length && !questions.length && paragraph(say("app.nothing_new")),
        list(problems, "problems"),
      ],
      [closing(say("app.cancel")), button(say("app.accept"), () => this.accept(), "primary")],
    );
    if (focused) this.#dialog.querySelector(`[name="${CSS.escape(focused)}"]`)?.focus();
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {string[][]} options
   * @param {string} value
   * @param {(value: string) => void} take
   */
  #question(key, label, options, value, take) {
    const row = menu(label, options, value, (/** @type {string} */ chosen) => {
      take(chosen);
      this.draw(key);
    });
    row.querySelector("select").name = key;
    return row;
  }

  /** @param {string} name */
  #ownerQuestion(name) {
    const others = work.pupils().filter(({ id }) => id !== work.pupil.id);
    const options = [
      [work.pupil.id, work.pupil.name || say("app.me")],
      ...others.map((pupil) => [pupil.id, calledBy(pupil)]),
      [this.#newcomer, say("app.a_new_pupil", { name: calledBy({ name }) })],
    ];
    const label = say(name ? "app.work_of" : "app.work_of_someone", { name });
    return this.#question("owner", label, options, this.#owner, (id) => {
      this.#owner = id;
      this.#choices = { corrects: {}, usesFile: {} };
    });
  }

  /** @param {UnitChange} change */
  #unitQuestion({ from, unit, state, rival }) {
    const options = [
      ["", say("app.is_new_unit")],
      ["corrects", say("app.is_correction", { title: unitTitle(rival ?? unit) })],
    ];
    return this.#question(
      from,
      unitTitle(unit),
      options,
      state === "new" ? "" : "corrects",
      (value) => {
        this.#choices.corrects[from] = Boolean(value);
      },
    );
  }

  /**
   * @param {Place & {usesFile: boolean}} place
   * @param {string} title
   */
  #programQuestion(place, title) {
    const options = [
      ["", say("app.keep_mine")],
      ["file", say("app.use_files")],
    ];
    return this.#question(nameOf(place), title, options, place.usesFile ? "file" : "", (value) => {
      this.#choices.usesFile[nameOf(place)] = Boolean(value);
    });
  }

  accept() {
    const { portfolio, units, places } = this.#result;
    this.#dialog.close();
    work.accept(this.#owner, portfolio, this.#file);
    const opened = chapters().filter((chapter) =>
      units.length
        ? units.some(({ unit }) => unit.key === chapter.listedIn)
        : places.some((place) => nameOf(place) === nameOf(chapter)),
    );
    const isOne = opened.length > 0 && new Set([...opened, ...places].map(nameOf)).size === 1;
    history.pushState(null, "", isOne ? addressOf(opened[0]) : "#/");
    dispatchEvent(new HashChangeEvent("hashchange"));
    notify(say("app.opened", { file: this.#file }), button(say("app.key_undo"), undoOpening));
  }
}

export function undoOpening() {
  work.undo();
  history.pushState(null, "", "#/");
  dispatchEvent(new HashChangeEvent("hashchange"));
  notify(say("app.undone"));
}

/** @param {Unit} unit */
const unitTitle = ({ title, puzzles: [first] }) =>
  title || (first?.chapter ? titleOf(first.chapter) : (first?.stem ?? ""));

/** @param {UnitChange} change */
const unitSentence = ({ unit, state }) =>
  say(`app.unit_${state}`, { title: unitTitle(unit), count: unit.puzzles.length });

/**
 * @param {Merged} result
 * @param {Place} place
 */
function titleIn({ portfolio }, place) {
  const { puzzles = [] } = portfolio.units.find(({ key }) => key === place.unit) ?? {};
  const chapter =
    puzzles.find(({ stem }) => stem === place.stem)?.chapter ??
    chapters().find((each) => nameOf(each) === nameOf(place));
  return chapter ? titleOf(chapter) : place.stem;
}
