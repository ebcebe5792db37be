// The parts made of words: the verdict, what was answered, the calls with their variables, the output.

import { element } from "../shared/dom.js";
import { ANSWER } from "./steps.js";

const MOST_ANSWERS = 30;
const MOST_CALLS = 40;
const MOST_OUTPUT = 20000;
const ANSWER_CODES = { [ANSWER.SENSOR]: "debug.sensed", [ANSWER.RETURN]: "debug.returned" };
// What follows a shortened value, before its length. values.py has the same two.
const LENGTH_CODES = { "\0": "debug.items", "\x01": "debug.letters" };

export class Details {
  constructor(view) {
    this.view = view;
    const panel = (name, tag, code) => {
      // A list that scrolls must be reachable by keyboard.
      this[name] = element(tag, { "data-name": name, tabindex: 0, "data-label": code, role: tag === "pre" && "group" });
      return element("div", { class: `debug-detail debug-${name}` }, element("h2", { "data-text": code }), this[name]);
    };
    const verdict = { "data-name": "verdict", class: "debug-verdict", role: "group", "data-label": "debug.ending", tabindex: 0, hidden: true };
    this.parts = {
      verdict: element("div", verdict),
      answers: panel("answers", "ul", "debug.answers"),
      stack: panel("stack", "ol", "debug.stack"),
      output: panel("output", "pre", "debug.output"),
    };
  }

  say = (code, values) => this.view.texts.say(code, values);

  /** Gives the answers and the ending as sentences too, for the screen reader. */
  show() {
    const { steps, position, isEnd, world } = this.view;
    const isLost = isEnd && world.isCut;
    const answers = isLost ? [] : steps.answersAt(position).slice(-MOST_ANSWERS).map((each) => this.sentence(each));
    this.fill(this.answers, answers.map((text) => element("li", {}, text)), isLost ? "debug.not_kept" : "debug.no_answers");
    // Where a run was cut off, its last values are those of no moment in particular.
    const isEndless = isEnd && world.status === "limit";
    const calls = isEndless ? [] : isEnd ? this.lastCalls() : this.callItems(steps.stackAt(position), ({ call }) => steps.variablesOf(call, position));
    this.fill(this.stack, calls, isEndless ? "debug.never_ended" : isEnd && world.lastCalls === null ? "debug.not_kept" : "debug.no_calls");
    this.output.textContent = (isEnd ? (world.output ?? "") : steps.outputAt(position)).slice(-MOST_OUTPUT);
    this.parts.output.classList.toggle("debug-unused", !world.output);
    this.output.scrollTop = this.output.scrollHeight;
    return { answers, ending: this.showVerdict() };
  }

  showVerdict() {
    const { data, world, steps, isEnd, hasEnded, texts } = this.view;
    const note = (look, first, ...rest) =>
      element("div", { class: `debug-note ${look}` }, first, ...rest.map((text) => element("p", {}, text)));
    const ending = hasEnded && data.hasRun ? this.endingSentences() : [];
    const cut = this.say(steps.end ? "debug.cut" : "debug.no_steps", { count: texts.number(steps.end) });
    const notes = [
      ending.length > 0 && note(world.passed ? "good" : "bad", element("b", {}, ending[0]), ...ending.slice(1)),
      world.isCut && (isEnd || world.status !== "limit") && note("warn", cut),
      ...data.warnings.map((warning) => note("warn", texts.pick(warning))),
    ].filter(Boolean);
    this.parts.verdict.replaceChildren(...notes);
    this.parts.verdict.hidden = !notes.length;
    return ending;
  }

  endingSentences() {
    const { data, world, texts, listing } = this.view;
    const sentences = [world.verdict, ...world.reasons].map((text) => texts.pick(text));
    const card = listing.asCards && data.cards[world.failure?.card];
    if (card) sentences.splice(2, 0, this.say("debug.line_is_card", { line: world.failure.line, label: card.label }));
    if (data.challenge?.met) sentences.push(this.say("debug.challenge_met"));
    return [...sentences, ...(data.challenge?.missing ?? []).map((text) => texts.pick(text))];
  }

  sentence({ kind, card, question, value }) {
    const code = ANSWER_CODES[kind] ?? (value === "True" ? "debug.was_true" : "debug.was_false");
    return this.say(code, { where: this.view.whereIs(card), question, value: this.valueParts(value).join("") });
  }

  /** The value, and then the length of one that was shortened. */
  valueParts(text) {
    const mark = Object.keys(LENGTH_CODES).find((each) => text.includes(each));
    if (!mark) return [text];
    const [value, length] = text.split(mark);
    return [value, ` (${this.say(LENGTH_CODES[mark], { count: this.view.texts.number(Number(length)) })})`];
  }

  /** After a failure, the calls that were under way. Otherwise only the program's own variables. */
  lastCalls() {
    const { failure, lastCalls, isWhole } = this.view.world;
    if (!lastCalls?.length) return [];
    const calls = failure ? lastCalls : [{ ...lastCalls.at(-1), card: -1 }];
    const items = this.callItems(calls, ({ variables }) => variables.map(([name, value]) => ({ name, value })));
    return isWhole ? items : [element("li", { class: "muted" }, this.say("debug.calls_earlier")), ...items];
  }

  callItems(calls, variablesOf) {
    const variable = ({ name, value, isNew }) => {
      const [text, length] = this.valueParts(value);
      return element("li", { class: isNew && "changed" }, element("code", {}, `${name} = ${text}`), length && " ", length && element("span", { class: "debug-length" }, length.trim()));
    };
    const item = (call) => {
      const { name, card } = call;
      const { cards, files } = this.view.data;
      const file = cards[card]?.file ? files[cards[card].file].name : this.say("debug.top_level");
      const title = name === "<module>" ? element("b", {}, file) : element("code", {}, element("b", {}, `${name}()`));
      const where = card >= 0 && element("span", { class: "muted" }, " ", this.view.whereIs(card));
      return element("li", { class: "debug-call" }, title, where, element("ul", {}, ...variablesOf(call).map(variable)));
    };
    if (calls.length <= MOST_CALLS) return calls.map(item);
    const more = element("li", { class: "muted" }, this.say("debug.more_calls", { count: calls.length - MOST_CALLS }));
    return [...calls.slice(0, MOST_CALLS - 2).map(item), more, ...calls.slice(-2).map(item)];
  }

  fill(list, items, emptyCode) {
    const code = this.view.data.hasRun ? emptyCode : "debug.not_run";
    list.replaceChildren(...(items.length ? items : [element("li", { class: "muted" }, this.say(code))]));
  }
}
