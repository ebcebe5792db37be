// The picture of the world, where Karel stands, and the steps that changed a chosen corner.

import { byId, element } from "../../web/dom.js";
import { WorldView } from "../../web/world_view.js";

const DIRECTIONS = ["east", "north", "west", "south"];
const ARROWS = { ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowLeft: [-1, 0], ArrowDown: [0, -1] };
const MOST_LINKS = 24;

export class Stage {
  /** `theme` is null if the program never had a world. `go` takes a position. */
  constructor(theme, texts, go) {
    Object.assign(this, { texts, go, canvas: byId("canvas"), cursor: -1 });
    this.view = new WorldView(this.canvas, theme);
    this.canvas.addEventListener("click", (event) => this.choose(this.view.cornerAt(event)?.corner ?? -1));
    this.canvas.addEventListener("keydown", (event) => this.onKey(event));
    byId("goal").addEventListener("change", () => this.show(this.position));
  }

  use(scene) {
    Object.assign(this, { scene, cursor: -1, changes: null });
    byId("picture").hidden = !scene;
    byId("goal-switch").hidden = !scene?.goal;
  }

  /** Gives the sentence that says where Karel is. */
  show(position) {
    this.position = position;
    byId("corner").replaceChildren(...this.links());
    if (!this.scene) return (byId("karel").textContent = "");
    const { world, wrong, actions } = (this.state = this.scene.at(position));
    const withGoal = byId("goal").checked;
    const marks = withGoal || position === this.scene.steps.end ? wrong : [];
    const maxWidth = byId("picture").clientWidth - 8;
    const room = { maxWidth, maxHeight: Math.max(200, innerHeight * (innerWidth < 1200 ? 0.36 : 0.5)), maxTile: 96 };
    this.view.draw(world, { goal: withGoal ? this.scene.goal : null, marks, cursor: this.cursor, ...room });
    const { say } = this;
    const bag = world.bag < 0 ? say("word.infinite") : say("word.beepers", { count: world.bag });
    const pose = say("debug.karel", { ...this.xy(world.at), direction: say(`word.${DIRECTIONS[world.direction]}`) });
    byId("karel").textContent = `${pose} ${say("debug.counts", { bag, actions })}`;
    this.canvas.setAttribute("aria-label", `${pose} ${say("debug.picture_help")}`);
    return pose;
  }

  say = (code, values) => this.texts.say(code, values);

  xy(corner) {
    const { width } = this.scene.start;
    return { x: corner % width, y: Math.floor(corner / width) };
  }

  /** Go to the next step that changes the corner, round to the first after the last. */
  choose(corner) {
    this.cursor = corner;
    this.changes = corner < 0 ? null : this.scene.changesOf(corner);
    this.go(this.changes?.find((step) => step > this.position) ?? this.changes?.[0] ?? this.position);
  }

  links() {
    const { changes, position } = this;
    if (this.cursor < 0) return [];
    const place = this.xy(this.cursor);
    if (!changes) return [this.say("debug.corner_chosen", place)];
    if (!changes.length) return [this.say("debug.corner_unchanged", place)];
    const first = Math.max(0, changes.findLastIndex((step) => step <= position) - MOST_LINKS / 2);
    const link = (step) => element("button", { "aria-pressed": `${step === position}`, onclick: () => this.follow(step) }, `${step + 1}`);
    const shown = changes.slice(first, first + MOST_LINKS);
    return [this.say("debug.corner_changed", place), first ? " … " : " ", ...shown.map(link), shown.at(-1) === changes.at(-1) ? "" : " …"];
  }

  follow(step) {
    this.go(step);
    byId("corner").querySelector('[aria-pressed="true"]')?.focus();
  }

  onKey(event) {
    const from = this.cursor < 0 ? this.state.world.at : this.cursor;
    if (event.key === "Enter") return this.choose(from);
    // After a click the canvas has the focus too, and then the arrows should still step.
    if (!ARROWS[event.key] || !this.canvas.matches(":focus-visible") || (this.changes && event.key in { ArrowLeft: 1, ArrowRight: 1 })) return;
    event.preventDefault();
    const [left, bottom, columns, rows] = this.scene.start.bounds;
    const within = (value, low, span) => Math.min(Math.max(value, low), low + span - 1);
    const { x, y } = this.xy(from);
    const [across, up] = ARROWS[event.key];
    this.cursor = within(y + up, bottom, rows) * this.scene.start.width + within(x + across, left, columns);
    this.changes = null;
    this.show(this.position);
  }
}
