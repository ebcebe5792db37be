// A chapter's screen: it saves what is typed, runs it, and says how the run went.

import { byId, element } from "../shared/dom.js";
import { addressOf, chapterNamed, neighbour, puzzleOf, titleOf } from "./chapters.js";
import { Coach } from "./coach.js";
import { CodeEditor, colored } from "./code_editor.js";
import { drive } from "./driving.js";
import { verdictOnPrediction } from "./examples.js";
import { FAILURES_WHEN_STUCK } from "./room.js";
import { Guide, otherPrograms } from "./guide.js";
import { Halt, python } from "./python.js";
import { work } from "./work.js";
import { pick, say, texts } from "../shared/site.js";
import { announce, button, haltText, icon, notify, paragraph, tabs } from "../shared/widgets.js";
import { WorldPanel } from "./world_panel.js";

const PAUSE_BEFORE_CHECK = 900;
// With room for three columns the world is always in view, and needs no tab.
const WIDE = matchMedia("(min-width: 75rem)");

export class Workspace {
  chapter = null;
  // The latest run: `{text, answer}`, or `{halt}` if Python gave no answer.
  last = null;

  constructor() {
    this.editor = new CodeEditor(byId("editor"), {
      typed: (text) => this.save(text),
      changed: () => queueMicrotask(() => this.changed()),
      breakpoints: (lines) => this.panel.debugger.setBreakpoints(lines),
    });
    this.coach = new Coach(this);
    this.guide = new Guide(this.editor, (edit) => this.write(edit), this.coach);
    this.panel = new WorldPanel({
      onLine: (place) => this.light(place?.file === 0 && this.isCurrent ? place : null),
      onVerdict: () => this.showOutcome(),
      onMove: (move) => this.moved(move),
      onBreakpoints: (lines) => (this.editor.breakpoints = lines),
    });
    this.select = tabs(byId("tabs"));
    byId("run").addEventListener("click", () => this.run());
    byId("stop").addEventListener("click", () => this.stop(true));
    byId("drive").addEventListener("click", () => drive(this));
    byId("as-code").addEventListener("click", () => this.showCards(false));
    byId("as-cards").addEventListener("click", () => this.showCards(true));
    python.addEventListener("change", () => {
      this.showStatus();
      this.checkLater();
    });
    work.addEventListener("trouble", () => this.showStatus());
    WIDE.addEventListener("change", () => this.chapter && this.selectFirstTab());
    addEventListener("focus", () => this.catchUp());
    addEventListener("keydown", (event) => this.onKey(event));
  }

  onKey(event) {
    if (!this.chapter || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog")) return;
    const action = { Enter: () => this.run(), ".": () => this.stop(true), s: () => notify(say("app.saves_itself")) }[event.key];
    if (action) event.preventDefault();
    action?.();
  }

  leave() {
    this.stop();
    Object.assign(this, { chapter: null, last: null, move: null, running: null, stoppedAt: null });
    this.editor.open("", []);
    this.coach.forget();
  }

  /** No chapter leaves the screen. */
  async open(chapter) {
    this.leave();
    if (!chapter) return;
    this.chapter = chapter;
    const saved = work.open(chapter);
    this.editor.open(saved ?? this.starter(), chapter.names);
    this.panel.debugger.setBreakpoints([]);
    this.showCards(false);
    this.selectFirstTab(saved === null);
    this.guide.open(chapter);
    this.panel.enlarge(false);
    await this.panel.preview(chapter);
    if (saved === null) this.bringFunctions();
    else this.checkLater();
  }

  starter() {
    this.starterLanguage = texts.language;
    return pick(this.chapter.starter);
  }

  /** The starter, with the functions that the pupil has written and this chapter needs. */
  async personalStarter() {
    const [starter, { solved }] = [this.starter(), otherPrograms(this.chapter)];
    if (!solved.length) return starter;
    return python.ask("starter", { starter, programs: solved, needs: this.chapter.needs }).catch(() => starter);
  }

  async bringFunctions() {
    const { chapter } = this;
    const text = await this.personalStarter();
    const isUntouched = chapter === this.chapter && work.program(chapter) === null;
    if (isUntouched && text !== this.editor.text) this.editor.open(text, chapter.names);
    if (isUntouched) this.changed();
  }

  selectFirstTab(isFirstVisit) {
    const { lesson, hints } = this.chapter;
    if (document.documentElement.hasAttribute("data-projector")) this.select("world");
    else if (WIDE.matches) this.select(lesson ? "lesson" : hints.length ? "hints" : "commands");
    else this.select(lesson && isFirstVisit ? "lesson" : "world");
  }

  redraw() {
    const { chapter } = this;
    if (work.program(chapter) === null && this.starterLanguage !== texts.language) this.bringFunctions();
    byId("title").replaceChildren(chapter.number ? element("b", { class: "badge" }, chapter.number) : "", " ", element("span", {}, titleOf(chapter)));
    for (const [id, step] of [["before", -1], ["after", 1]]) {
      const other = neighbour(chapter, step);
      Object.assign(byId(id), { href: other ? addressOf(other) : "#/" }).style.visibility = other ? "" : "hidden";
    }
    this.editor.translate();
    this.guide.draw(chapter);
    this.panel.debugger.redraw();
    this.panel.redraw();
    this.showOutcome();
    this.showStatus();
  }

  redrawPictures() {
    if (!this.chapter) return;
    this.panel.debugger.redraw();
    this.panel.drawGoal();
  }

  save(text) {
    if (this.chapter && work.save(this.chapter, text)) notify(say("app.clash"));
  }

  /** Takes up what another tab has saved. */
  catchUp() {
    if (this.chapter && work.isChangedElsewhere(this.chapter)) this.editor.show(work.open(this.chapter));
  }

  /** Puts another program in the editor. The one that was there becomes an earlier version. */
  replace(text) {
    work.replace(this.chapter, text);
    this.editor.show(text);
    this.showCards(false);
  }

  write(edit) {
    this.showCards(false);
    edit(this.editor.view);
    if (!matchMedia("(pointer: coarse)").matches && !document.activeElement.matches(":focus-visible")) this.editor.view.focus();
  }

  get isCurrent() {
    return this.last?.text === this.editor.text;
  }

  changed() {
    if (!this.chapter) return;
    if (this.move?.isPlaying) this.panel.debugger.pause();
    this.light(null);
    this.editor.markErrors([]);
    if (this.asCards) this.showCards(false);
    this.guide.drawKeys();
    this.coach.draw();
    this.showOutcome();
    this.showStatus();
    this.checkLater();
  }

  /** On a phone the editor is out of sight, so the line is also shown under the world. */
  light(place) {
    this.lit = place;
    this.editor.light(place);
    const lines = place ? this.editor.text.split("\n") : [];
    const row = (number) => element("div", { class: number === place.line && (place.failed ? "failed" : "lit") }, element("i", {}, number), colored(lines[number - 1] ?? ""));
    byId("nearby").replaceChildren(...(place ? [-1, 0, 1].map((step) => row(Math.max(2, place.line) + step)) : []));
  }

  async checkSyntax() {
    const { text } = this.editor;
    if (!this.chapter || python.state !== "ready" || this.running || this.isCurrent) return;
    if (this.checked?.text !== text) this.checked = { text, fault: await python.ask("syntax", { text }).catch(() => null) };
    const { fault } = this.checked;
    if (!fault?.line || text !== this.editor.text || this.running || this.isCurrent) return;
    // The line being typed is not finished, and neither is the block that it opens.
    const { cursorLine } = this.editor;
    if (cursorLine && Math.abs(fault.line - cursorLine) <= 1) this.checkLater();
    else this.editor.markErrors([{ line: fault.line, text: pick(fault.text) }], true);
  }

  checkLater() {
    clearTimeout(this.checking);
    this.checking = setTimeout(() => this.checkSyntax(), PAUSE_BEFORE_CHECK);
  }

  async run() {
    const { chapter } = this;
    const { text } = this.editor;
    const { id } = work.pupil;
    if (this.running?.text === text) return; // A double click.
    this.stop();
    const ticket = (this.running = { text });
    this.last = this.stoppedAt = null;
    this.coach.forget();
    this.predicted = this.panel.prediction;
    this.editor.markErrors([]);
    this.light(null);
    if (work.program(chapter) !== null) work.keep(chapter, text, "ran");
    if (!WIDE.matches) this.select("world");
    byId("tabs").scrollIntoView(); // On a phone, the world is above the editor.
    this.showOutcome();
    this.showStatus();
    const last = await python.run("run", { text, puzzle: puzzleOf(chapter) }).then(
      (answer) => (answer.refusal ? { text, halt: new Halt("crashed", answer.refusal) } : { text, answer }),
      (halt) => ({ halt, text }),
    );
    if (id !== work.pupil.id) return;
    if (last.answer || last.halt.line) work.countRun(chapter, Boolean(last.answer?.solved));
    if (last.answer?.solved && !chapter.isFree) {
      if (work.program(chapter) === null) work.save(chapter, text);
      work.markSolved(chapter, text, last.answer.star);
      work.keep(chapter, text, "solved");
    }
    if (this.running !== ticket) return;
    Object.assign(this, { last, running: null, move: null });
    this.coach.draw();
    if (last.answer) {
      this.panel.debugger.setBreakpoints(this.editor.breakpoints);
      await this.panel.play(last.answer.data);
    } else {
      await this.panel.preview(chapter, this.panel.world);
      announce(haltText(last.halt));
      if (last.halt.line && this.isCurrent) this.light({ line: last.halt.line, failed: true });
    }
    this.showOutcome();
    this.showStatus();
  }

  /** `isPressed` if the pupil asked for it, and should be shown where the program was. */
  stop(isPressed = false) {
    python.stop();
    if (!this.move?.isPlaying) return;
    this.stoppedAt = isPressed ? this.move.position : null;
    this.panel.debugger.pause();
    if (isPressed && this.panel.isEndless) this.panel.debugger.showEnding();
  }

  moved(move) {
    const before = this.move;
    this.move = move;
    if (before?.isPlaying !== move.isPlaying) this.showStatus();
    if (!this.last?.answer) return;
    const { errors } = this.last.answer;
    const error = this.panel.debugger.hasEnded && errors[Math.min(move.world, errors.length - 1)];
    if (before?.world !== move.world || before?.isEnd !== move.isEnd) {
      if (this.isCurrent) this.editor.markErrors(error ? [{ line: error.line, text: pick(error.text) }] : []);
    } else if (move.isPlaying && before.isPlaying) return;
    this.showOutcome();
  }

  showCards(asCards) {
    this.asCards = asCards && Boolean(this.last?.answer) && this.isCurrent;
    if (asCards && !this.asCards) notify(say("app.cards_need_run"));
    byId("program").classList.toggle("as-cards", this.asCards);
    byId("as-code").setAttribute("aria-pressed", !this.asCards);
    byId("as-cards").setAttribute("aria-pressed", this.asCards);
    this.panel.debugger.listing.showAs(this.asCards);
  }

  showStatus() {
    if (!this.chapter) return;
    const code =
      (python.state === "downloading" && "loading") ||
      (python.state === "starting" && this.running && "starting") ||
      (this.running && "running") ||
      (work.hasUnsavedProgram() && "unsaved") ||
      (this.last?.answer && !this.isCurrent && "changed") ||
      (work.program(this.chapter) !== null && "saved");
    byId("status").textContent = code ? say(`app.status_${code}`, { percent: Math.floor(python.loaded * 100) }) : "";
    byId("status").dataset.status = code || "";
    byId("stop").setAttribute("aria-disabled", !this.running && !this.move?.isPlaying);
  }

  showOutcome() {
    const { halt, answer } = this.last ?? {};
    const parts = [];
    if (halt) parts.push(paragraph(haltText(halt), `halt ${halt.reason === "stopped" ? "warn" : "bad"}`));
    const { hasEnded, isAtBreakpoint } = this.panel.debugger;
    const pause = answer && this.lit && !this.move?.isPlaying && (this.stoppedAt === this.move?.position ? "app.stopped_at" : isAtBreakpoint && "app.paused_at");
    if (pause) parts.push(paragraph(say(pause, { line: this.lit.line }), "halt warn"));
    // A mistake stays in view while it is mended. Praise is only for the program that earned it.
    const isShown = answer && this.move && hasEnded && (this.isCurrent || !answer.solved);
    if (isShown) {
      parts.push(this.panel.debugger.parts.verdict);
      const failing = answer.data.worlds.findIndex(({ passed }) => !passed);
      if (failing >= 0 && answer.data.worlds[this.move.world].passed) parts.push(paragraph(say("app.other_world_fails", { number: failing + 1 }), "halt warn"));
      if (answer.isIdle) parts.unshift(paragraph(say("app.idle"), "halt warn"));
      const other = answer.otherPuzzle && (chapterNamed(answer.otherPuzzle) ? titleOf(chapterNamed(answer.otherPuzzle)) : answer.otherPuzzle);
      if (other) parts.push(paragraph(say("app.other_puzzle", { other, name: this.chapter.stem }), "halt warn"));
      const { scene } = this.panel.debugger.world;
      if (scene && this.predicted?.world === this.move.world) parts.push(paragraph(verdictOnPrediction({ ...scene.start, ...scene.end }, this.predicted.corner), "halt warn"));
      if (this.coach.canBeAsked && work.counts(this.chapter).failed >= FAILURES_WHEN_STUCK) parts.unshift(button(say("app.coach_offer"), () => this.askCoach(), "offer"));
      if (answer.solved && !this.chapter.isFree) parts.push(this.onward(answer.star));
      this.guide.drawChallenge();
    }
    const hadFocus = byId("outcome").contains(document.activeElement);
    byId("outcome").replaceChildren(...parts);
    if (hadFocus) byId("outcome").focus();
    byId("outcome").className = answer?.solved && isShown ? "solved" : "";
    byId("workspace").classList.toggle("edited", Boolean(this.last) && !this.isCurrent);
    if (this.lit && parts.length) this.editor.light(this.lit); // The editor has just become shorter.
  }

  askCoach() {
    this.select("hints");
    this.coach.ask();
    this.showOutcome();
  }

  /** Goes to the step at which Karel takes that action, in that world. */
  showAction(world, action) {
    const player = this.panel.debugger;
    if (!WIDE.matches) this.select("world");
    player.openWorld(world, true);
    player.go(player.steps.stepOfEntry(action));
  }

  onward(hasStar) {
    const next = neighbour(this.chapter, 1);
    const link = element("a", { class: "button go", href: next ? addressOf(next) : "#/" }, say(next ? "app.next_chapter" : "app.map"), icon("right"));
    const prize = element("span", { class: hasStar ? "prize won cheer" : "done cheer" }, icon(hasStar ? "star" : "tick"));
    return element("div", { class: "onward" }, prize, link);
  }
}
