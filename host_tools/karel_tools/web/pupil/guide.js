// What a pupil reads and presses beside the editor: task, lesson, hints, commands and keys.

import { byId, element } from "../shared/dom.js";
import { chapters } from "./chapters.js";
import { colored } from "./code_editor.js";
import { example } from "./examples.js";
import { nameOf } from "./saving/portfolio.js";
import { pick, say, site } from "../shared/site.js";
import { button, icon, paragraph, prose, rove } from "../shared/widgets.js";
import { work } from "./work.js";
import { BLOCKS, bringFunction, EDITS, functionsIn, pressKey } from "./writing.js";

/** The pupil's other programs: the solved ones first, and of each kind the latest first. */
export function otherPrograms(chapter) {
  const others = chapters().filter((other) => nameOf(other) !== nameOf(chapter));
  const latestFirst = (records) => records.filter(Boolean).sort((a, b) => b.time - a.time).map(({ text }) => text);
  return { solved: latestFirst(others.map((each) => work.solved(each))), drafts: latestFirst(others.map((each) => work.draft(each))) };
}

export class Guide {
  /** `write(edit)` applies an edit to the editor's view. */
  constructor(editor, write, coach) {
    Object.assign(this, { editor, write, coach });
    rove(byId("keys"));
    // The editor keeps the focus, so that a tablet's keyboard neither opens nor closes.
    byId("keys").addEventListener("mousedown", (event) => event.preventDefault());
  }

  open(chapter) {
    Object.assign(this, { chapter, showsAll: !chapter.taught });
    // A panel that is not shown cannot be scrolled, but one that is emptied forgets where it was.
    for (const panel of document.querySelectorAll(".guide")) panel.replaceChildren();
    for (const panel of document.querySelectorAll(".guide, #brief")) panel.scrollTop = 0;
  }

  /** Whether the course has brought a word in, or the pupil has found it. */
  knows(word) {
    const code = this.editor.text.replace(/#.*|\bdef main\b/g, "");
    return this.showsAll || this.chapter.taught.includes(word) || new RegExp(`\\b${word}\\b`).test(code);
  }

  /** Karel's known names of a kind. */
  names(kind) {
    const { names, taught } = this.chapter;
    const known = names.filter((name) => site.names[name].kind === kind && this.knows(name));
    const rank = (name) => (taught?.includes(name) && kind === "sensor" ? taught.indexOf(name) : Infinity);
    return known.sort((a, b) => rank(a) - rank(b) || 0);
  }

  moreButton(look) {
    const toggle = ({ target }) => {
      const place = target.closest("[id]");
      this.showsAll = !this.showsAll;
      this.drawCommands();
      this.drawKeys();
      if (target.matches(":focus") || document.activeElement === document.body) place.querySelector(".more").focus();
    };
    return Boolean(this.chapter.taught) && button(say(this.showsAll ? "app.fewer" : "app.more"), toggle, `more ${look}`);
  }

  draw(chapter) {
    this.chapter = chapter;
    byId("withheld").textContent = chapter.withheld ? say("app.withheld", { count: chapter.withheld }) : "";
    byId("task").replaceChildren(...prose(pick(chapter.task) || say("app.no_task")));
    byId("lesson-tab").hidden = !chapter.lesson;
    byId("hints-tab").hidden = !chapter.hints.length && !chapter.hasCoach;
    // lesson_html() made this, and lets no markup of the author's through.
    byId("lesson").innerHTML = chapter.lesson ? pick(chapter.lesson) : "";
    for (const code of byId("lesson").querySelectorAll("pre > code")) {
      const text = code.textContent.trimEnd();
      if (/^def main\(/m.test(text)) code.parentElement.after(example(chapter, text));
      code.replaceWith(colored(text));
    }
    this.drawChallenge();
    this.drawHints();
    this.drawCommands();
    this.drawKeys();
  }

  drawChallenge() {
    const { challenge } = this.chapter;
    const isWon = work.solved(this.chapter)?.star;
    byId("challenge").hidden = !challenge;
    if (!challenge) return;
    const words = element("span", {}, ...prose(pick(challenge)), isWon && element("span", { class: "screen-reader-only" }, " ", say("app.state_star")));
    byId("challenge").replaceChildren(element("span", { class: isWon ? "prize won" : "prize" }, icon("star")), words);
  }

  drawHints() {
    const { hints } = this.chapter;
    const count = Math.min(work.counts(this.chapter).hints, hints.length);
    const reveal = () => {
      work.countHint(this.chapter, "hints");
      this.drawHints();
      byId("hints").querySelector(":scope > ol > li:last-child").focus();
    };
    const item = (hint) => element("li", { tabindex: -1 }, icon("hint"), element("span", {}, ...prose(pick(hint))));
    const more = count < hints.length && button(say("app.show_hint", { number: count + 1, total: hints.length }), reveal, "primary");
    const shown = count ? element("ol", {}, ...hints.slice(0, count).map(item)) : paragraph(say("app.try_first"), "muted");
    byId("hints").replaceChildren(hints.length ? shown : "", more || "", this.coach.box);
    this.coach.draw();
  }

  drawCommands() {
    const entry = (name, look, help, press) =>
      element("li", {}, element("button", { class: `key ${look}`, onclick: () => this.write(press) }, `${name}()`), element("span", {}, help));
    const group = (code, entries) => (entries.length ? [element("h2", {}, say(code)), element("ul", {}, ...entries)] : []);
    const karels = (kind) =>
      this.names(kind).map((name) => entry(name, kind, pick(site.names[name].help), (view) => pressKey(view, name)));
    const mine = [...this.earlierFunctions()].map(([name, functions]) => {
      const bring = (view) => (functionsIn(this.editor.text).has(name) ? pressKey(view, name) : bringFunction(view, name, functions));
      return entry(name, "own", /^[^\n]*\n\s*"""([^"\n]+)/.exec(functions.get(name).text)?.[1] ?? "", bring);
    });
    const yours = group("app.your_functions", mine);
    if (mine.length) yours.splice(1, 0, paragraph(say("app.your_functions_help"), "muted"));
    byId("commands").replaceChildren(...yours, ...group("app.karel_does", karels("command")), ...group("app.karel_answers", karels("sensor")), this.moreButton("") || "");
  }

  /** For each name, all the functions of the program that it is taken from. */
  earlierFunctions() {
    const { solved, drafts } = otherPrograms(this.chapter);
    const found = new Map();
    for (const functions of [...new Set([...solved, ...drafts])].map(functionsIn)) {
      functions.delete("main");
      for (const [name, { isWhole }] of functions) {
        if (isWhole && !found.has(name) && !this.chapter.names.includes(name)) found.set(name, functions);
      }
    }
    return found;
  }

  /** Renewed as the pupil types, since their own functions have keys too. */
  drawKeys() {
    const own = [...functionsIn(this.editor.text).keys()].filter((name) => name !== "main");
    const [commands, sensors] = ["command", "sensor"].map((kind) => this.names(kind).filter((name) => !own.includes(name)));
    const blocks = Object.keys(BLOCKS).filter((name) => this.knows(name));
    byId("world").classList.toggle("first-steps", !blocks.length && !/=/.test(this.editor.text));
    const signature = [this.chapter.stem, say("app.keys"), this.showsAll, own, commands, sensors, blocks].join();
    if (signature === this.signature) return;
    this.signature = signature;
    const key = (name, look, label = `${name}()`) => element("button", { class: `key ${look}`, tabindex: -1, onclick: () => this.write((view) => pressKey(view, name)) }, label);
    const edit = ([name, command]) =>
      element("button", { class: "key edit", tabindex: -1, "aria-label": say(`app.key_${name}`), title: say(`app.key_${name}`), onclick: () => this.write(command) }, icon(name));
    const rows = [
      [...commands.map((name) => key(name, "command")), ...own.map((name) => key(name, "own"))],
      [...Object.entries(EDITS).map(edit), ...blocks.map((name) => key(name, "block", name)), ...sensors.map((name) => key(name, "sensor")), this.moreButton("key")],
    ];
    byId("keys").replaceChildren(...rows.map((keys) => element("div", {}, ...keys)));
    byId("keys").querySelector(".more")?.setAttribute("tabindex", -1);
    for (const row of byId("keys").children) row.firstChild?.setAttribute("tabindex", 0);
  }
}
