// The catalogue in a page: the same codes and templates as karel.messages.

import { element } from "./dom.js";

const TRANSLATED = { "data-text": null, "data-label": "aria-label", "data-title": "title" };

export class Texts {
  /** `catalogue` is from catalogue_json(). The page starts in the language of its html element. */
  constructor(catalogue) {
    this.catalogue = catalogue;
    this.language = document.documentElement.lang;
  }

  /** The sentence for a code. A `count` of 1 picks the `.one` line, where there is one. */
  say(code, values = {}) {
    const lines = this.catalogue[this.language];
    const template = (values.count === 1 && lines[`${code}.one`]) || lines[code];
    if (template === undefined) throw new Error(`No text for ${code}`);
    return template.replace(/\{\{|\}\}|\{(\w+)\}/g, (mark, name) => (name ? values[name] : mark[0]));
  }

  /** One text from in_all_languages(). */
  pick(translations) {
    return translations[this.language];
  }

  /** With the language's separator for thousands. */
  number(value) {
    return value.toLocaleString(this.language);
  }

  /** Fill in each data-text, data-label (as aria-label) and data-title attribute's code. */
  translate(root = document) {
    for (const [source, target] of Object.entries(TRANSLATED)) {
      const own = root.hasAttribute?.(source) ? [root] : [];
      for (const node of [...own, ...root.querySelectorAll(`[${source}]`)]) {
        const text = this.say(node.getAttribute(source));
        if (target) node.setAttribute(target, text);
        else node.textContent = text;
      }
    }
  }

  /** Make a select element switch the language. `redraw` renews the texts made by scripts. */
  offerLanguages(select, redraw) {
    for (const [lang, lines] of Object.entries(this.catalogue)) {
      select.append(element("option", { value: lang, lang }, lines["page.language_name"]));
    }
    select.value = this.language;
    select.dataset.label = "page.language";
    select.addEventListener("change", () => {
      this.language = document.documentElement.lang = select.value;
      this.translate();
      redraw();
    });
    this.translate();
  }
}
