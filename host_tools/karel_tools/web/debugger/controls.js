// The buttons, the slider and the keys. Each only works out a position, and goes there.

import { element } from "../shared/dom.js";

const KEYS = {
  Home: "start",
  ArrowLeft: "previous",
  ArrowRight: "next",
  End: "finish",
  p: "play",
  " ": "play",
  i: "into",
  o: "over",
  u: "out",
  c: "to-breakpoint",
  e: "to-error",
};
const SPEEDS = { "debug.slow": 1, "debug.normal": 4, "debug.fast": 20, "debug.turbo": 500 };
const SHORTEST_FRAME = 30;
const TYPED_IN = "textarea, input:not([type=range], [type=checkbox], [type=radio])";

export class Controls {
  constructor(view) {
    Object.assign(this, { view, buttons: {}, timer: null });
    const icon = (sign) => element("i", { "aria-hidden": "true" }, sign);
    const words = (code) => element("span", { "data-text": code });
    const group = (...children) => element("div", { class: "debug-group" }, ...children);
    const go = (name, target, ...children) => this.button(name, () => view.go(target(view.steps, view.position)), ...children);
    const helped = (button, code) => {
      button.dataset.title = code;
      return button;
    };
    const speeds = Object.entries(SPEEDS).map(([code, value]) => element("option", { value, "data-text": code }));
    this.menu = element("select", { "data-name": "speed", "data-label": "debug.speed" }, ...speeds);
    this.speed = SPEEDS["debug.normal"];
    const oninput = (event) => view.go(event.target.valueAsNumber);
    this.slider = element("input", { "data-name": "slider", "data-label": "debug.slider", type: "range", min: 0, max: 0, oninput });
    this.where = element("span", { "data-name": "position", class: "muted" });
    const controls = element(
      "div",
      { class: "debug-controls", role: "group", "data-label": "debug.controls" },
      group(
        go("start", () => 0, icon("|◂ "), words("debug.start")),
        go("previous", (_, now) => now - 1, icon("◂ "), words("debug.previous")),
        go("next", (_, now) => now + 1, words("debug.next"), icon(" ▸")),
        go("finish", (steps) => steps.end, words("debug.finish"), icon(" ▸|")),
      ),
      group(this.button("play", () => (this.isPlaying ? view.pause() : this.play())), this.menu),
      element("div", { class: "debug-slider" }, this.slider, this.where),
    );
    const stepping = element(
      "div",
      { class: "debug-stepping debug-group", role: "group", "data-label": "debug.stepping" },
      helped(go("into", (_, now) => now + 1, words("debug.into")), "debug.into_help"),
      helped(go("over", (steps, now) => steps.over(now), words("debug.over")), "debug.over_help"),
      helped(go("out", (steps, now) => steps.out(now), words("debug.out")), "debug.out_help"),
      helped(go("to-breakpoint", (steps, now) => steps.seek(now, this.breaksAt), words("debug.to_breakpoint")), "debug.breakpoint_help"),
      this.button("to-error", () => this.toError(), words("debug.to_error")),
    );
    this.buttons.next.classList.add("primary");
    this.buttons.play.dataset.text = "debug.play";
    this.buttons["to-error"].hidden = true;
    this.parts = { controls, stepping };
  }

  // Never `disabled`, which would drop the keyboard's focus from under a pressed button.
  button(name, act, ...children) {
    const key = Object.keys(KEYS).find((each) => KEYS[each] === name);
    const onclick = () => this.buttons[name].getAttribute("aria-disabled") === "true" || act();
    const attributes = { type: "button", "data-name": name, "aria-keyshortcuts": key, "aria-disabled": "true", onclick };
    this.buttons[name] = element("button", attributes, ...children);
    return this.buttons[name];
  }

  get speed() {
    return Number(this.menu.value);
  }

  /** The menu's nearest. */
  set speed(value) {
    const distance = (speed) => Math.abs(Math.log(speed / value));
    this.menu.value = Object.values(SPEEDS).reduce((best, speed) => (distance(speed) < distance(best) ? speed : best));
  }

  get isPlaying() {
    return this.timer !== null;
  }

  breaksAt = (position) => this.view.listing.stopsAt(this.view.steps.cardAt(position));

  toError() {
    this.view.go(Infinity);
    this.view.parts.verdict.scrollIntoView({ block: "nearest" });
  }

  play() {
    const { view } = this;
    const advance = () => {
      const wait = Math.max(SHORTEST_FRAME, 1000 / this.speed);
      const aim = view.position + Math.round((this.speed * wait) / 1000);
      const next = view.steps.seek(view.position, (at) => at >= aim || this.breaksAt(at));
      this.timer = next < view.steps.end && !this.breaksAt(next) ? setTimeout(advance, wait) : null;
      view.show(next);
    };
    view.go(view.isEnd ? 0 : view.position);
    advance();
  }

  stopTimer() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  /** Gives the words for the position. */
  show() {
    const { steps, position, isEnd, world, listing, texts, data } = this.view;
    const disable = (off, ...names) => {
      for (const name of names) this.buttons[name].setAttribute("aria-disabled", off);
    };
    disable(position === 0, "start", "previous");
    disable(isEnd, "next", "finish", "into", "over", "out");
    disable(isEnd || !listing.breakpoints.size, "to-breakpoint");
    disable(!steps.end, "play");
    disable(false, "to-error");
    this.buttons["to-error"].hidden = !world.failure;
    this.buttons.play.dataset.text = this.isPlaying ? "debug.pause" : "debug.play";
    texts.translate(this.buttons.play);
    const [number, total] = [position + 1, steps.end].map((each) => texts.number(each));
    const where = texts.say(data.hasRun ? (isEnd ? "debug.the_end" : "debug.position") : "debug.not_run", { number, total });
    this.where.textContent = where;
    Object.assign(this.slider, { max: steps.end, value: position, disabled: !steps.end });
    this.slider.setAttribute("aria-valuetext", where);
    return where;
  }

  listen(target) {
    target.addEventListener("keydown", (event) => this.onKey(event));
    // A menu that was used with the pointer hands back the keys.
    target.addEventListener("pointerdown", (event) => {
      this.pointedAt = event.target.closest("select");
    });
    target.addEventListener("change", (event) => event.target === this.pointedAt && event.target.blur());
  }

  onKey(event) {
    const { target, ctrlKey, metaKey, altKey } = event;
    const { view } = this;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    this.pointedAt = null;
    // A menu keeps ↑, ↓ and the space bar.
    const isTheirs = target.isContentEditable || target.matches(key === " " ? "button, input, textarea, select, summary, a" : TYPED_IN);
    if (event.defaultPrevented || ctrlKey || metaKey || altKey || isTheirs || !view.data) return;
    if (key === "b") view.listing.toggle(view.steps.cardAt(view.position));
    else if (key === "g") view.stage.goalBox.click();
    else if (KEYS[key]) this.buttons[KEYS[key]].hidden || this.buttons[KEYS[key]].click();
    else return;
    event.preventDefault();
  }
}
