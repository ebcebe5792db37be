// The program as cards or as source, with its breakpoints and the step that is about to run.

import { byId, element } from "../../web/dom.js";

export class Listing {
  /** `breakpoints` holds indexes into `cards`. */
  constructor({ files, cards }, texts, onBreakpoint) {
    Object.assign(this, { files, cards, texts, onBreakpoint });
    this.box = byId("listing");
    this.breakpoints = new Set();
    this.asCards = cards.length > 0;
    this.box.addEventListener("keydown", (event) => this.moveFocus(event));
  }

  draw() {
    this.rows = new Map();
    this.buttons = new Map();
    const parts = this.files.flatMap(({ name, source }, file) => [
      this.files.length > 1 && element("h2", {}, name),
      this.asCards ? this.cardList(file) : this.sourceList(file, source),
    ]);
    this.box.replaceChildren(...parts.filter(Boolean));
    // One stop for Tab. The arrow keys reach the rest.
    this.box.querySelector("button")?.setAttribute("tabindex", 0);
    byId("show-cards").setAttribute("aria-pressed", this.asCards);
    byId("show-source").setAttribute("aria-pressed", !this.asCards);
  }

  cardList(file) {
    const list = element("ol", { class: "cards" });
    this.cards.forEach((card, index) => {
      if (card.file !== file) return;
      const look = { class: `card ${card.kind} ${card.mark ?? ""}`, style: `--depth: ${card.depth}` };
      const wording = element("span", { class: "wording" }, this.texts.pick(card.wording));
      this.rows.set(index, element("li", look, this.number(card.label, index), wording, this.pill(card)));
      list.append(this.rows.get(index));
    });
    return list;
  }

  sourceList(file, source) {
    const firstCards = new Map();
    this.cards.forEach((card, index) => {
      if (card.file === file && !firstCards.has(card.line)) firstCards.set(card.line, index);
    });
    const list = element("ol", { class: "cards" });
    source.replace(/\n$/, "").split("\n").forEach((text, above) => {
      const index = firstCards.get(above + 1);
      const card = this.cards[index];
      const parts = [this.number(`${above + 1}`, index), element("code", {}, text), this.pill(card)];
      this.rows.set(`${file} ${above + 1}`, element("li", { class: `line ${card?.mark ?? ""}` }, ...parts));
      list.append(this.rows.get(`${file} ${above + 1}`));
    });
    return list;
  }

  number(label, index) {
    if (!this.cards[index]?.isStep) return element("span", { class: "number" }, label);
    const attributes = {
      class: "number",
      tabindex: -1,
      "aria-pressed": `${this.breakpoints.has(index)}`,
      "aria-label": this.texts.say("debug.breakpoint", { label, text: this.texts.pick(this.cards[index].wording) }),
      title: this.texts.say("debug.breakpoint_help"),
      onclick: () => this.toggle(index),
    };
    this.buttons.set(index, element("button", attributes, label));
    return this.buttons.get(index);
  }

  pill(card) {
    if (!card?.mark) return null;
    return element("span", { class: `pill ${card.mark === "unrun" ? "muted" : "warn"}` }, this.texts.say(`debug.${card.mark}`));
  }

  toggle(index) {
    if (index < 0) return;
    if (!this.breakpoints.delete(index)) this.breakpoints.add(index);
    this.buttons.get(index)?.setAttribute("aria-pressed", this.breakpoints.has(index));
    this.onBreakpoint();
  }

  /** `place` is `{card, file, line}` or null. `look` is "current" or "failed". */
  highlight(place, look) {
    this.lit?.classList.remove("current", "failed");
    this.lit?.removeAttribute("aria-current");
    this.lit = place && this.rows.get(this.asCards ? place.card : `${place.file} ${place.line}`);
    if (!this.lit) return;
    this.lit.classList.add(look);
    this.lit.setAttribute("aria-current", "step");
    // Only the list scrolls: on a phone, scrollIntoView would pull the world off the screen.
    const { box, lit } = this;
    const isSeen = lit.offsetTop >= box.scrollTop && lit.offsetTop + lit.offsetHeight <= box.scrollTop + box.clientHeight;
    if (!isSeen) box.scrollTop = lit.offsetTop - box.clientHeight / 3;
  }

  moveFocus(event) {
    const buttons = [...this.buttons.values()];
    const next = buttons[buttons.indexOf(event.target) + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? NaN)];
    if (!next) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  }
}
