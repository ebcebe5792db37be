// The world beside its goal, and the parts of the shared debugger that play a run in it.

import { Debugger } from "../debugger/debugger.js";
import { byId, element } from "../shared/dom.js";
import { themeOf } from "../shared/puzzle_theme.js";
import { largestTile, WorldView } from "../shared/world_view.js";
import { pick, say, texts } from "../shared/site.js";
import { download, icon, openDialog, paragraph } from "../shared/widgets.js";

const SPEEDS = [4, 20, 500];
// Until the pupil chooses a speed, a run is played at the slowest one that ends within this.
const SECONDS_TO_WATCH = 20;
// So long does Karel go round in an endless loop before the verdict says so.
const SECONDS_BEFORE_ENDLESS = 3;
// Beside a run, the goal's squares may be this much smaller.
const GOAL_BESIDE_RUN = 0.6;
// In CSS pixels: what a picture needs around its squares.
const FRAME = 36;

export class WorldPanel {
  /** `on` has the debugger's callbacks. */
  constructor(on) {
    const onMove = (move) => {
      this.moved(move);
      on.onMove(move);
    };
    this.debugger = new Debugger(texts, { ...on, onMove, namesLines: true, takesPredictions: true });
    const { parts } = this.debugger;
    byId("now-caption").after(parts.stage);
    byId("player").append(parts.controls, parts.stepping);
    byId("inspector").append(parts.answers, parts.stack, parts.output);
    byId("cards").append(parts.listing);
    byId("workspace").append(parts.announcement);
    for (const id of ["world", "cards"]) this.debugger.listenForKeys(byId(id));
    parts.controls.addEventListener("change", ({ target }) => (this.hasOwnSpeed ||= target.matches("select")));
    byId("in-words").addEventListener("click", () => this.describe());
    byId("save-picture").addEventListener("click", () => this.savePicture());
    byId("enlarge").addEventListener("click", () => this.enlarge(!this.isEnlarged));
    this.goalView = new WorldView(byId("goal").querySelector("canvas"));
    const watcher = new ResizeObserver(() => requestAnimationFrame(() => this.drawGoal()));
    for (const box of [byId("pictures"), this.goalView.canvas.parentElement]) watcher.observe(box);
  }

  /** The puzzle before any run. */
  async preview(chapter, world = 0) {
    const theme = await themeOf(chapter);
    Object.assign(this, { chapter, data: chapter.preview, hasRun: false, isJudged: false, world: null });
    this.goalView.theme = theme;
    clearTimeout(this.telling);
    await this.debugger.load(chapter.preview, theme, { world });
  }

  /** Plays the first world that fails, or if none does, the one that was in view. */
  async play(run) {
    const data = { ...run, worlds: this.withScenes(run.worlds) };
    const world = data.worlds[data.shown].passed && data.worlds[this.world] ? this.world : data.shown;
    Object.assign(this, { data, hasRun: true, isJudged: false, world: null });
    await this.debugger.load(data, this.goalView.theme, { world });
    const { isEndless } = this;
    if (!this.hasOwnSpeed) this.debugger.speed = SPEEDS.find((speed) => isEndless || this.end / speed <= SECONDS_TO_WATCH) ?? SPEEDS.at(-1);
    if (this.end) this.debugger.play();
    else this.debugger.go(Infinity);
    clearTimeout(this.telling);
    if (isEndless) this.telling = setTimeout(() => this.isEndless && this.debugger.showEnding(), SECONDS_BEFORE_ENDLESS * 1000);
  }

  /** The corner that the pupil has pointed to, before a run. */
  get prediction() {
    const { cursor } = this.debugger.stage;
    return !this.hasRun && cursor >= 0 ? { world: this.world, corner: cursor } : null;
  }

  savePicture() {
    const view = new WorldView(element("canvas"), this.goalView.theme);
    view.draw(this.debugger.stage.state.world, { maxWidth: 2400, maxHeight: 2400, minTile: 2 });
    const { margin, pad, size, columns, rows } = view.grid;
    const picture = element("canvas", { width: columns * size, height: rows * size });
    picture.getContext("2d").drawImage(view.canvas, -margin, -pad);
    picture.toBlob((png) => download(`${this.chapter.stem}.png`, png, "image/png"));
  }

  get isEndless() {
    return this.debugger.world.status === "limit";
  }

  /** A program that fails before it starts has no world, and the pupil should still see each. */
  withScenes(worlds) {
    const starts = this.chapter.preview.worlds;
    const all = worlds.some(({ scene }) => scene) ? worlds : starts.map(({ number }) => ({ ...worlds[0], number }));
    const untouched = ({ scene }) => ({ ...scene, end: scene.start, wrongAtEnd: [], changedLater: [] });
    return all.map((world, at) => (world.scene && !world.isUntried ? world : { ...world, scene: untouched(starts[at]) }));
  }

  moved({ world, end, position }) {
    const isEnd = this.debugger.hasEnded;
    const isNew = world !== this.world || (isEnd && this.hasRun && !this.isJudged);
    Object.assign(this, { world, end, position, isJudged: this.isJudged || (isEnd && this.hasRun) });
    byId("world").classList.toggle("has-run", this.hasRun);
    if (isNew) this.redraw();
  }

  redraw() {
    const hadFocus = byId("worlds").contains(document.activeElement);
    const chip = ({ passed, verdict, isUntried }, index) => {
      const name = say("app.world_number", { number: index + 1 });
      const look = this.isJudged && !isUntried ? (passed ? "good" : "bad") : "";
      const attributes = { class: `chip ${look}`, "aria-pressed": `${index === this.world}`, "aria-label": look ? `${name}: ${pick(verdict)}` : name };
      return element("button", { ...attributes, onclick: () => this.choose(index) }, `${index + 1}`, look && icon(passed ? "tick" : "close"));
    };
    const { worlds } = this.data;
    const caption = element("span", { "aria-hidden": "true" }, say(worlds.length > 1 ? "app.worlds" : "app.world"));
    byId("worlds").replaceChildren(caption, ...(worlds.length > 1 ? worlds.map(chip) : []));
    if (hadFocus) byId("worlds").querySelector('[aria-pressed="true"]')?.focus();
    byId("save-picture").hidden = !this.hasRun;
    byId("now-caption").textContent = say(this.hasRun ? "app.your_run" : "app.start");
    this.debugger.parts.output.hidden = !worlds[this.world].output;
    this.debugger.parts.answers.hidden = !this.debugger.steps.answers.length;
    this.drawGoal();
  }

  async choose(index) {
    await this.debugger.openWorld(index);
    if (this.isJudged) this.debugger.go(Infinity);
  }

  /** For a large maze: the world takes the room of the goal and of the variables. */
  enlarge(isEnlarged) {
    this.isEnlarged = isEnlarged;
    byId("enlarge").setAttribute("aria-pressed", isEnlarged);
    byId("inspector").hidden = isEnlarged;
    this.drawGoal();
  }

  drawGoal() {
    const about = this.isEnlarged ? null : this.chapter?.worlds[this.world];
    byId("pictures").classList.toggle("no-goal", !about?.goal);
    byId("legend").hidden = !(about?.ghost?.at >= 0);
    if (!about?.goal || !byId("pictures").clientWidth) return;
    const maxTile = this.arrange(...about.goal.bounds.slice(2));
    const { clientWidth, clientHeight } = byId("goal");
    const room = { maxWidth: clientWidth - 8, maxHeight: clientHeight - 8 - byId("legend").offsetHeight, minTile: 2, maxTile };
    this.goalView.draw(about.goal, { goal: about.ghost, ...room });
  }

  /** Side by side or one above the other, whichever gives the larger squares. Gives the goal's. */
  arrange(columns, rows) {
    const box = byId("pictures");
    const heightOf = (selector) => box.querySelector(selector).offsetHeight;
    const [caption, legend] = [heightOf("h2"), heightOf("#legend")];
    const height = box.clientHeight - heightOf(".debug-caption") - heightOf(".debug-corner") - caption;
    const least = this.hasRun ? GOAL_BESIDE_RUN : 1;
    // The two pictures share `length`, which each crosses in `along` squares.
    const layout = (length, along, breadth, across, below) => {
      const squares = (length - below - 2 * FRAME) / along;
      const tile = Math.max(2, Math.min(squares / (1 + least), (breadth - FRAME) / across, largestTile()));
      const goalTile = Math.max(2, Math.min(tile, squares - tile));
      return { tile, goalTile, share: (tile * along + FRAME) / (goalTile * along + FRAME + below) };
    };
    const [beside, stacked] = [layout(box.clientWidth, columns, height, rows, 0), layout(height - caption, rows, box.clientWidth, columns, legend)];
    const chosen = stacked.tile > beside.tile ? stacked : beside;
    box.classList.toggle("stacked", chosen === stacked);
    box.style.setProperty("--share", `${chosen.share}fr`);
    return chosen.goalTile;
  }

  describe() {
    const sentences = pick(this.chapter.worlds[this.world]?.words ?? this.chapter.worlds[0].words);
    const dialog = openDialog(say("app.world_number", { number: this.world + 1 }));
    dialog.fill(sentences.map((sentence) => paragraph(sentence)));
  }
}
