// @ts-check
// The hint about the pupil's own program, one step at each request. See karel_sim/coach.

import { element } from "../shared/dom.js";
import { pick, say } from "../shared/site.js";
import { button, haltText, icon, prose } from "../shared/widgets.js";
import { puzzleOf } from "./chapters.js";
import { python } from "./python.js";
import { work } from "./work.js";

/** @typedef {{steps: Record<string, string>[], line: number | null, number: number | null, action: number | null}} Hint */

const MORE = ["app.coach_kind", "app.coach_change"];

export class Coach {
  box = element("section", { id: "coach" });
  /** @type {Hint | string | null} A sentence stands for a search that is under way, or has failed. */
  #hint = null;
  #shown = 0;
  #workspace;

  /** @param {import("./workspace.js").Workspace | any} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
  }

  /** A hint is about one run. */
  forget() {
    this.#hint = null;
    this.draw();
  }

  get canBeAsked() {
    const { chapter, last, isCurrent } = this.#workspace;
    return Boolean(
      chapter?.hasCoach && last?.answer && !last.answer.solved && isCurrent && !this.#hint,
    );
  }

  async ask() {
    const { chapter, last } = this.#workspace;
    this.#hint = say("app.coach_looking");
    this.draw();
    const hint = await python
      .run("hint", { text: last.text, puzzle: puzzleOf(chapter) })
      .catch(haltText);
    if (last !== this.#workspace.last) return;
    this.#hint = hint.refusal ?? hint;
    this.#shown = 0;
    this.#reveal();
  }

  #reveal() {
    const hint = this.#hint;
    if (hint && typeof hint !== "string") {
      this.#shown = hint.line ? this.#shown + 1 : hint.steps.length;
      if (hint.line) work.countHint(this.#workspace.chapter, "coached");
    }
    this.draw();
    this.box.querySelector("li:last-of-type, p")?.focus();
  }

  draw() {
    const hint = this.#hint;
    this.box.hidden = !this.#workspace.chapter?.hasCoach;
    const heading = element("h2", {}, say("app.coach"));
    if (!hint || typeof hint === "string") {
      const words = element("p", { class: "muted", tabindex: -1 }, hint || say("app.coach_help"));
      return this.box.replaceChildren(
        heading,
        this.canBeAsked ? button(say("app.coach_ask"), () => this.ask(), "primary") : words,
      );
    }
    const steps = hint.steps
      .slice(0, this.#shown)
      .map((step) =>
        element("li", { tabindex: -1 }, icon("hint"), element("span", {}, ...prose(pick(step)))),
      );
    const buttons = [
      this.#shown < hint.steps.length &&
        button(say(MORE[this.#shown - 1]), () => this.#reveal(), "primary"),
      hint.action !== null &&
        button(say("app.coach_show"), () => this.#workspace.showAction(hint.number, hint.action)),
    ];
    this.box.replaceChildren(
      heading,
      element("ol", {}, ...steps),
      // After an edit, the rest would be about lines that are no longer there.
      this.#workspace.isCurrent
        ? element("div", { class: "row" }, ...buttons)
        : element("p", { class: "muted" }, say("app.coach_stale")),
    );
  }
}
