// The panels beside the program: what was answered, the calls with their variables, the output.

import { byId, element } from "../../web/dom.js";
import { ANSWER } from "./steps.js";

const MOST_ANSWERS = 30;
const MOST_CALLS = 40;
const MOST_OUTPUT = 20000;
const ANSWER_CODES = { [ANSWER.SENSOR]: "debug.sensed", [ANSWER.RETURN]: "debug.returned" };

export class Details {
  constructor(cards, texts) {
    Object.assign(this, { cards, texts });
  }

  /** Gives the answers as sentences too, for the screen reader. */
  show(steps, position, world) {
    const isEnd = position === steps.end;
    const isKnown = !(isEnd && world.isCut);
    const answers = isKnown ? steps.answersAt(position).slice(-MOST_ANSWERS).map((each) => this.sentence(each)) : [];
    this.fill("answers", answers.map((text) => element("li", {}, text)), "debug.no_answers");
    const stack = !isEnd ? steps.stackAt(position) : isKnown ? this.lastStack(steps, world.failure) : [];
    this.fill("stack", this.callItems(stack, steps, position), "debug.no_calls");
    const output = byId("output");
    output.textContent = (isEnd ? world.output : steps.outputAt(position)).slice(-MOST_OUTPUT);
    output.scrollTop = output.scrollHeight;
    return answers;
  }

  sentence({ kind, card, question, value }) {
    const code = ANSWER_CODES[kind] ?? (value === "True" ? "debug.was_true" : "debug.was_false");
    return this.texts.say(code, { label: this.cards[card]?.label ?? "", question, value });
  }

  /** After a failure, the calls that were under way. Otherwise only the program's own variables. */
  lastStack(steps, failure) {
    const stack = steps.stackAt(steps.end - 1);
    if (!failure) return stack.slice(-1).map((call) => ({ ...call, card: -1 }));
    return stack.slice(Math.max(0, stack.findIndex(({ card }) => card === failure.card)));
  }

  callItems(stack, steps, position) {
    const item = ({ call, name, card }) => {
      const title = name === "<module>" ? element("b", {}, this.texts.say("debug.top_level")) : element("code", {}, element("b", {}, `${name}()`));
      const where = this.cards[card] && element("span", { class: "muted" }, " ", this.texts.say("debug.at_card", this.cards[card]));
      const variables = steps.variablesOf(call, position).map(({ name, value, isNew }) =>
        element("li", { class: isNew && "changed" }, element("code", {}, `${name} = ${value}`)));
      return element("li", {}, title, where, element("ul", {}, ...variables));
    };
    if (stack.length <= MOST_CALLS) return stack.map(item);
    const more = element("li", { class: "muted" }, this.texts.say("debug.more_calls", { count: stack.length - MOST_CALLS }));
    return [...stack.slice(0, MOST_CALLS - 2).map(item), more, ...stack.slice(-2).map(item)];
  }

  fill(id, items, emptyCode) {
    const nothing = element("li", { class: "muted" }, this.texts.say(emptyCode));
    byId(id).replaceChildren(...(items.length ? items : [nothing]));
  }
}
