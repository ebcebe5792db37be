// The debugger: one position in one world of a run, shown by parts that a page places as it likes.

import { element } from "../shared/dom.js";
import { Controls } from "./controls.js";
import { Details } from "./details.js";
import { Listing } from "./listing.js";
import { Stage } from "./stage.js";
import { Scene, Steps } from "./steps.js";

export class Debugger {
  /**
   * `onLine` gets `{file, line, lastLine, failed}` or null, where file 0 is the program. `onMove`
   * gets `{position, end, isEnd, isPlaying, world, hasRun}`, and `onBreakpoints` the program's
   * lines that have one. `onVerdict` hears of showEnding(). With `namesLines` the listing begins as code, and sentences name lines.
   */
  constructor(texts, { onLine, onMove, onVerdict, onBreakpoints, namesLines = false, takesPredictions = false } = {}) {
    Object.assign(this, { texts, onLine, onMove, onVerdict, onBreakpoints, takesPredictions, position: 0, steps: new Steps() });
    this.controls = new Controls(this);
    this.stage = new Stage(this);
    this.listing = new Listing(this, !namesLines);
    this.details = new Details(this);
    const onchange = (event) => this.openWorld(event.target.selectedIndex, this.data.hasRun && this.isEnd);
    this.parts = {
      worlds: element("select", { "data-name": "world", "data-label": "debug.which_world", hidden: true, onchange }),
      ...this.controls.parts,
      stage: this.stage.part,
      listing: this.listing.part,
      ...this.details.parts,
      announcement: element("p", { "data-name": "announcement", class: "screen-reader-only", role: "status" }),
    };
    this.redraw();
  }

  /** `data` is from debugger_data() or preview_data(), and `theme` from loadTheme(). */
  async load(data, theme, { world = data.shown, atEnd = false } = {}) {
    this.data = data;
    this.stage.view.theme = theme;
    this.openWorld(Math.min(world, data.worlds.length - 1), atEnd);
  }

  openWorld(index, atEnd = false) {
    this.controls.stopTimer();
    this.world = this.data.worlds[index];
    this.steps = new Steps(this.world.tables, this.data.cardOf);
    this.position = atEnd ? this.steps.end : 0;
    this.hasEnded = false;
    this.stage.use(this.world.scene && new Scene(this.world, this.steps));
    this.redraw();
  }

  /** Renews every text, as after a change of language. */
  redraw() {
    const { data, texts } = this;
    for (const part of Object.values(this.parts)) texts.translate(part);
    if (!data) return;
    const name = ({ number, passed, verdict }) =>
      verdict
        ? `${passed ? "✓" : "✗"} ${texts.say("debug.world", { number, verdict: texts.pick(verdict) })}`
        : texts.say("debug.world_plain", { number });
    const options = data.worlds.map((world, index) => new Option(name(world), index, false, world === this.world));
    this.parts.worlds.replaceChildren(...options);
    this.parts.worlds.hidden = options.length < 2;
    this.listing.draw();
    this.show(this.position);
  }

  get isEnd() {
    return this.position === this.steps.end;
  }

  get isAtBreakpoint() {
    return this.controls.breaksAt(this.position);
  }

  /** Once it has been shown, the verdict stays while the steps that led to it are looked at. */
  showEnding() {
    this.hasEnded = true;
    this.show(this.position);
    this.onVerdict?.();
  }

  /** In steps a second. */
  get speed() {
    return this.controls.speed;
  }

  set speed(value) {
    this.controls.speed = value;
  }

  play() {
    if (this.data?.hasRun) this.controls.play();
  }

  pause() {
    this.go(this.position);
  }

  /** Stops playing. Position p is just before step p, and Infinity is the end. */
  go(position) {
    this.controls.stopTimer();
    if (this.data) this.show(position);
  }

  setBreakpoints(lines) {
    this.listing.setBreakpoints(lines);
    if (this.data) this.controls.show();
  }

  listenForKeys(target) {
    this.controls.listen(target);
  }

  /** For a page that chooses which keys the debugger hears. */
  onKey(event) {
    this.controls.onKey(event);
  }

  /** Words for where a card is, in the terms of the listing as it is shown. */
  whereIs(index) {
    const card = this.data.cards[index];
    if (!card) return "";
    if (this.listing.asCards) return this.texts.say("debug.on_card", card);
    const file = this.data.files[card.file].name;
    return this.texts.say(card.file ? "debug.on_line_of" : "debug.on_line", { line: card.line, file });
  }

  /** For the parts: shows a position, and goes on playing. */
  show(wanted) {
    const { data, steps, world, texts } = this;
    this.position = Math.min(Math.max(wanted, 0), steps.end);
    const { position, isEnd } = this;
    this.hasEnded ||= isEnd;
    const card = data.cards[steps.cardAt(position)];
    const place = isEnd ? world.failure : card && { ...card, card: steps.cardAt(position) };
    const isPlaying = this.controls.isPlaying;
    this.coming = card ? texts.say("debug.coming", { text: texts.pick(card.wording) }) : "";
    const where = this.controls.show();
    const { answers, ending } = this.details.show();
    // After the verdict, which may take some of the listing's room.
    this.listing.highlight(place, isEnd ? "failed" : "current");
    const spoken = [`${where}.`, ...answers, this.stage.show(), this.coming, ...(isEnd ? ending : [])];
    // While it plays, a screen reader would only fall behind.
    if (!isPlaying) this.parts.announcement.textContent = data.hasRun ? spoken.filter(Boolean).join(" ") : "";
    const lastLine = place?.lastLine ?? place?.line;
    this.onLine?.(place ? { file: place.file, line: place.line, lastLine, failed: isEnd } : null);
    this.onMove?.({ position, end: steps.end, isEnd, isPlaying, world: data.worlds.indexOf(world), hasRun: data.hasRun });
  }
}
