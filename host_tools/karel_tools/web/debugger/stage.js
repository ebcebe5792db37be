// The picture of the world, where Karel stands, and the steps that changed a chosen corner.

import { element } from "../shared/dom.js";
import { ARROWS, cornerName, largestTile, WorldView } from "../shared/world_view.js";

const DIRECTIONS = ["east", "north", "west", "south"];
const MOST_LINKS = 24;
const LONGEST_GLIDE = 180;

export class Stage {
  constructor(owner) {
    Object.assign(this, { owner, cursor: -1 });
    const onclick = (event) => this.choose(this.view.cornerAt(event)?.corner ?? -1);
    const onkeydown = (event) => this.onKey(event);
    this.canvas = element("canvas", { "data-name": "canvas", "data-label": "debug.picture", tabindex: 0, role: "img", onclick, onkeydown });
    this.view = new WorldView(this.canvas, null);
    this.picture = element("div", { class: "debug-picture" }, this.canvas);
    this.caption = element("span", { "data-name": "karel" });
    this.counts = element("span", { class: "muted" });
    this.goalBox = element("input", { "data-name": "goal", type: "checkbox", "aria-keyshortcuts": "g", onchange: () => this.draw() });
    this.goalSwitch = element("label", {}, this.goalBox, " ", element("span", { "data-text": "debug.show_goal" }));
    this.corner = element("div", { "data-name": "corner", class: "debug-corner", "aria-live": "polite" });
    const row = element("p", { class: "debug-caption" }, this.caption, this.counts, this.goalSwitch);
    this.part = element("div", { class: "debug-stage", hidden: true }, this.picture, row, this.corner);
    new ResizeObserver(() => this.draw()).observe(this.picture, { box: "border-box" });
  }

  /** `scene` is null if the program never had a world. */
  use(scene) {
    Object.assign(this, { scene, state: null, cursor: -1, changes: null });
    this.part.hidden = !scene;
    this.goalSwitch.hidden = !scene?.goal;
    if (scene) this.picture.style.setProperty("--shape", scene.start.bounds.slice(2).map((side) => side + 0.6).join(" / "));
  }

  say = (code, values) => this.owner.texts.say(code, values);

  /** Gives the sentence that says where Karel is. */
  show() {
    if (!this.scene) return "";
    const { say, owner } = this;
    const before = this.state;
    this.state = this.scene.at(owner.position);
    const { world, actions } = this.state;
    const bag = world.bag < 0 ? say("word.infinite") : say("word.beepers", { count: world.bag });
    const pose = say("debug.karel", { corner: cornerName(world, world.at), direction: say(`word.${DIRECTIONS[world.direction]}`) });
    this.caption.textContent = pose;
    this.counts.textContent = say("debug.counts", { bag, actions: owner.texts.number(actions) });
    this.canvas.setAttribute("aria-label", `${pose} ${say("debug.picture_help")}`);
    this.corner.replaceChildren(...this.links());
    const isOneMove = before && before.world.at !== world.at && Math.abs(before.actions - actions) === 1;
    const glides = isOneMove && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const duration = Math.min(LONGEST_GLIDE, owner.controls.isPlaying ? 1000 / owner.speed : Infinity);
    this.glide = glides ? { from: before.world.at, start: performance.now(), duration } : null;
    this.draw();
    this.keepInView(this.cursor < 0 || this.changes ? world.at : this.cursor);
    const here = say("debug.beepers_here", { beepers: say("word.beepers", { count: world.beepers[world.at] ?? 0 }) });
    return `${pose} ${here} ${say("debug.bag", { bag })}`;
  }

  draw() {
    if (!this.state) return;
    const { picture, owner, glide } = this;
    const withGoal = this.goalBox.checked;
    const marks = withGoal || (owner.isEnd && owner.data.hasRun) ? this.state.wrong : [];
    const progress = glide ? (performance.now() - glide.start) / glide.duration : 1;
    const room = { maxWidth: picture.offsetWidth - 8, maxHeight: picture.offsetHeight - 8, maxTile: largestTile() };
    const layers = { goal: withGoal ? this.scene.goal : null, marks, cursor: this.cursor };
    this.view.draw(this.state.world, { ...layers, ...room, glide: progress < 1 ? { from: glide.from, progress } : null });
    cancelAnimationFrame(this.frame);
    if (progress < 1) this.frame = requestAnimationFrame(() => this.draw());
  }

  /** A world that is too large for the picture scrolls. */
  keepInView(corner) {
    const { picture, canvas } = this;
    const [x, y] = this.view.centerOf(corner);
    const scrolled = (now, place, span) => (place < now + 20 || place > now + span - 20 ? place - span / 2 : now);
    picture.scrollLeft = scrolled(picture.scrollLeft, canvas.offsetLeft + x, picture.clientWidth);
    picture.scrollTop = scrolled(picture.scrollTop, canvas.offsetTop + y, picture.clientHeight);
  }

  /** Go to the next step that changes the corner, round to the first after the last. */
  choose(corner) {
    const { position, data } = this.owner;
    if (!data.hasRun && !this.owner.takesPredictions) return;
    this.cursor = corner;
    if (!data.hasRun) return this.show();
    this.changes = corner < 0 ? null : this.scene.changesOf(corner);
    this.owner.go(this.changes?.find((step) => step > position) ?? this.changes?.[0] ?? position);
  }

  links() {
    const { changes, say } = this;
    const { position } = this.owner;
    if (this.cursor < 0) return [];
    const place = { corner: cornerName(this.scene.start, this.cursor) };
    if (!changes) return [say(this.owner.data.hasRun ? "debug.corner_chosen" : "app.predicted", place)];
    const later = this.scene.changedLater.includes(this.cursor) ? ` ${say("debug.corner_changed_later", place)}` : "";
    if (!changes.length) return [later || say("debug.corner_unchanged", place)];
    const first = Math.max(0, changes.findLastIndex((step) => step <= position) - MOST_LINKS / 2);
    const link = (step) =>
      element("button", { type: "button", "aria-pressed": `${step === position}`, onclick: () => this.follow(step) }, `${step + 1}`);
    const shown = changes.slice(first, first + MOST_LINKS);
    return [say("debug.corner_changed", place), first ? " … " : " ", ...shown.map(link), shown.at(-1) === changes.at(-1) ? later : " …"];
  }

  follow(step) {
    this.owner.go(step);
    this.corner.querySelector('[aria-pressed="true"]')?.focus();
  }

  onKey(event) {
    const from = this.cursor < 0 ? this.state.world.at : this.cursor;
    if (event.key === "Enter") this.choose(from);
    // After a click the canvas has the focus too, and then the arrows should still step.
    const isStepping = this.changes && ["ArrowLeft", "ArrowRight"].includes(event.key);
    if (!ARROWS[event.key] || !(this.owner.data.hasRun || this.owner.takesPredictions) || !this.canvas.matches(":focus-visible") || isStepping) return;
    event.preventDefault();
    this.cursor = this.view.beside(from, ARROWS[event.key]);
    this.changes = null;
    this.show();
  }
}
