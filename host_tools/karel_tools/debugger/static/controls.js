// The buttons, the slider and the keys. Each only works out a position, and goes there.

import { byId } from "../../web/dom.js";

const KEYS = {
  Home: "start", ArrowLeft: "previous", ArrowRight: "next", End: "finish", p: "play", " ": "play",
  i: "into", o: "over", u: "out", c: "to-breakpoint", e: "to-error", g: "goal",
};
const SHORTEST_FRAME = 30;

export class Controls {
  /** `page` has `steps`, `position`, `world`, `listing`, `texts` and `go(position)`. */
  constructor(page) {
    this.page = page;
    for (const [id, target] of Object.entries(this.targets())) {
      byId(id).addEventListener("click", () => this.isOn(id) && this.jump(target(page.steps, page.position)));
    }
    byId("play").addEventListener("click", () => (this.timer ? this.pause() : this.play()));
    byId("slider").addEventListener("input", (event) => this.jump(event.target.valueAsNumber));
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  targets() {
    return {
      start: () => 0,
      previous: (_, now) => now - 1,
      next: (_, now) => now + 1,
      finish: (steps) => steps.end,
      into: (_, now) => now + 1,
      over: (steps, now) => steps.seek(now, (at) => steps.depthAt(at) <= steps.depthAt(now)),
      out: (steps, now) => steps.seek(now, (at) => steps.depthAt(at) < steps.depthAt(now)),
      "to-breakpoint": (steps, now) => steps.seek(now, (at) => this.breaksAt(at)),
      "to-error": (steps) => steps.end,
    };
  }

  breaksAt(position) {
    return this.page.listing.breakpoints.has(this.page.steps.cardAt(position));
  }

  isOn(id) {
    return byId(id).getAttribute("aria-disabled") !== "true";
  }

  jump(position) {
    this.stopTimer();
    this.page.go(position);
  }

  play() {
    const { page } = this;
    const advance = () => {
      const perSecond = Number(byId("speed").value);
      const wait = Math.max(SHORTEST_FRAME, 1000 / perSecond);
      const aim = page.position + Math.round((perSecond * wait) / 1000);
      const next = page.steps.seek(page.position, (at) => at >= aim || this.breaksAt(at));
      this.timer = next < page.steps.end && !this.breaksAt(next) ? setTimeout(advance, wait) : null;
      page.go(next);
    };
    if (page.position === page.steps.end) page.go(0);
    advance();
  }

  pause() {
    this.jump(this.page.position);
  }

  stopTimer() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  show() {
    const { steps, position, world, listing, texts } = this.page;
    const isEnd = position === steps.end;
    // Not `disabled`, which would drop the keyboard's focus from under a pressed button.
    const disable = (off, ...ids) => ids.forEach((id) => byId(id).setAttribute("aria-disabled", off));
    disable(position === 0, "start", "previous");
    disable(isEnd, "next", "finish", "into", "over", "out");
    disable(isEnd || !listing.breakpoints.size, "to-breakpoint");
    byId("to-error").hidden = !world.failure;
    byId("play").textContent = texts.say(this.timer ? "debug.pause" : "debug.play");
    const where = isEnd ? texts.say("debug.the_end") : texts.say("debug.position", { number: position + 1, total: steps.end });
    byId("position").textContent = where;
    Object.assign(byId("slider"), { max: steps.end, value: position }).setAttribute("aria-valuetext", where);
    return where;
  }

  onKey(event) {
    const { target, ctrlKey, metaKey, altKey } = event;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isTheirs = (target.matches("select") && !/^[a-z]$/.test(key)) || (key === " " && target.matches("button, input[type=checkbox]"));
    if (event.defaultPrevented || ctrlKey || metaKey || altKey || isTheirs) return;
    if (key === "b") this.page.listing.toggle(this.page.steps.cardAt(this.page.position));
    if (!KEYS[key] || byId(KEYS[key]).hidden) return;
    event.preventDefault();
    byId(KEYS[key]).click();
  }
}
