// The program as cards or as source, with its breakpoints and the step that is about to run.

import { element } from "../shared/dom.js";

const lineKey = ({ file, line }) => `${file} ${line}`;

export class Listing {
  constructor(view, wantsCards) {
    Object.assign(this, { view, wantsCards, breakpoints: new Set(), buttons: new Map() });
    const choice = (name, code, asCards) =>
      element("button", { type: "button", "data-name": name, "data-text": code, onclick: () => this.showAs(asCards) });
    this.choices = [choice("show-cards", "debug.cards", true), choice("show-source", "debug.source", false)];
    const onkeydown = (event) => this.moveFocus(event);
    const box = { "data-name": "listing", class: "debug-rows", role: "group", "data-label": "debug.program", tabindex: 0, onkeydown };
    this.box = element("div", box);
    this.part = element("div", { class: "debug-listing" }, element("div", { class: "debug-group" }, ...this.choices), this.box);
  }

  get asCards() {
    return this.wantsCards && this.view.data.cards.length > 0;
  }

  showAs(asCards) {
    this.wantsCards = asCards;
    this.view.redraw();
  }

  draw() {
    const { files, cards } = this.view.data;
    this.rows = new Map();
    this.buttons = new Map();
    // A file that Python cannot read has no cards, and is shown as it is.
    const parts = files.flatMap(({ name, source }, file) => [
      files.length > 1 && element("h2", {}, name),
      this.asCards && cards.some((card) => card.file === file) ? this.cardList(file) : this.sourceList(file, source),
    ]);
    this.box.replaceChildren(...parts.filter(Boolean));
    this.showBreakpoints();
    // One stop for Tab. The arrow keys reach the rest.
    const first = this.box.querySelector("button");
    first?.setAttribute("tabindex", 0);
    this.box.tabIndex = first ? -1 : 0;
    this.choices[0].disabled = !cards.length;
    this.choices[0].setAttribute("aria-pressed", this.asCards);
    this.choices[1].setAttribute("aria-pressed", !this.asCards);
  }

  cardList(file) {
    const { texts, data } = this.view;
    const deepest = data.cards.reduce((most, card) => Math.max(most, card.depth), 0);
    const list = element("ol", { class: "cards" });
    list.style.setProperty("--deepest", deepest);
    data.cards.forEach((card, index) => {
      if (card.file !== file) return;
      const wording = element("span", { class: "wording" }, texts.pick(card.wording), card.mark && " ", this.pill(card));
      const line = element("span", { class: "its-line" }, texts.say("debug.line", card));
      const row = element("li", { class: `card ${card.kind} ${card.mark ?? ""}` }, this.number(card.label, index), wording, line);
      row.style.setProperty("--depth", card.depth);
      this.rows.set(index, row);
      list.append(row);
    });
    return list;
  }

  sourceList(file, source) {
    const { cards } = this.view.data;
    const firstCards = new Map();
    cards.forEach((card, index) => {
      if (card.file === file && !firstCards.has(card.line)) firstCards.set(card.line, index);
    });
    const list = element("ol", { class: "debug-source" });
    for (const [above, text] of source.replace(/\n$/, "").split("\n").entries()) {
      const line = above + 1;
      const card = cards[firstCards.get(line)];
      const parts = [this.number(`${line}`, firstCards.get(line)), element("code", {}, text), this.pill(card)];
      this.rows.set(lineKey({ file, line }), list.appendChild(element("li", { class: card?.mark }, ...parts)));
    }
    return list;
  }

  number(label, index) {
    const { texts, data } = this.view;
    if (!data.cards[index]?.isStep) return element("span", { class: "number" }, label);
    const attributes = {
      type: "button",
      class: "number",
      tabindex: -1,
      "aria-label": texts.say("debug.breakpoint", { label, text: texts.pick(data.cards[index].wording) }),
      title: texts.say("debug.breakpoint_help"),
      onclick: () => this.toggle(index),
    };
    this.buttons.set(index, element("button", attributes, label));
    return this.buttons.get(index);
  }

  pill(card) {
    if (!card?.mark) return null;
    return element("span", { class: `pill ${card.mark === "unrun" ? "muted" : "warn"}` }, this.view.texts.say(`debug.${card.mark}`));
  }

  // A breakpoint belongs to a line, so that it outlasts a run and its cards.
  hasBreakpoint(index) {
    return index >= 0 && this.breakpoints.size > 0 && this.breakpoints.has(lineKey(this.view.data.cards[index]));
  }

  stopsAt(index) {
    return index >= 0 && this.stops?.has(lineKey(this.view.data.cards[index]));
  }

  /** A breakpoint on `def`, `else:` or a blank line stops at the first line after it that runs. */
  findStops() {
    const runs = this.view.data?.cards.filter(({ isStep, kind }) => isStep && kind !== "define") ?? [];
    const next = (key) => {
      const [file, line] = key.split(" ").map(Number);
      return runs.find((card) => card.file === file && card.line >= line);
    };
    this.stops = new Set([...this.breakpoints].map(next).filter(Boolean).map(lineKey));
  }

  setBreakpoints(lines) {
    const others = [...this.breakpoints].filter((key) => !key.startsWith("0 "));
    this.breakpoints = new Set([...others, ...lines.map((line) => lineKey({ file: 0, line }))]);
    this.showBreakpoints();
  }

  toggle(index) {
    if (index < 0) return;
    const key = lineKey(this.view.data.cards[index]);
    if (!this.breakpoints.delete(key)) this.breakpoints.add(key);
    this.showBreakpoints();
    this.view.controls.show();
    this.view.onBreakpoints?.([...this.breakpoints].filter((each) => each.startsWith("0 ")).map((each) => Number(each.slice(2))));
  }

  showBreakpoints() {
    this.findStops();
    for (const [index, button] of this.buttons) button.setAttribute("aria-pressed", this.hasBreakpoint(index));
  }

  /** `place` is `{card, file, line}` or nothing. `look` is "current" or "failed". */
  highlight(place, look) {
    this.lit?.classList.remove("current", "failed");
    this.lit?.removeAttribute("aria-current");
    this.lit = place ? (this.rows.get(place.card) ?? this.rows.get(lineKey(place))) : null;
    if (!this.lit) return;
    this.lit.classList.add(look);
    this.lit.setAttribute("aria-current", "step");
    // Only the list scrolls: on a phone, scrollIntoView would pull the world off the screen.
    const [box, lit] = [this.box, this.lit].map((each) => each.getBoundingClientRect());
    const margin = box.height / 8;
    if (lit.top < box.top + margin || lit.bottom > box.bottom - margin) this.box.scrollTop += lit.top - box.top - box.height / 3;
  }

  moveFocus(event) {
    const buttons = [...this.buttons.values()];
    const next = buttons[buttons.indexOf(event.target) + { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  }
}
