// What the server put in the page, and the way to ask it for more.

import { pageData } from "../../web/dom.js";
import { Texts } from "../../web/texts.js";

export const setup = pageData();
export const texts = new Texts(setup.catalogue);
export const say = (key, values) => texts.say(`editor.${key}`, values);

/** A text of the page's own in every language, as the server's texts are. */
export function translations(key, values = {}) {
  const byLanguage = Object.entries(setup.catalogue);
  const filled = (text) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  return Object.fromEntries(byLanguage.map(([lang, lines]) => [lang, filled(lines[`editor.${key}`])]));
}

/** The server's answer. It has `refused`, a list of texts, if the job was not done. */
export async function ask(action, request = {}) {
  try {
    const response = await fetch(`/${action}${location.search}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
    });
    // After a restart on the same port, the server no longer knows this page's token.
    if (response.status !== 403) return await response.json();
  } catch {
    // The server has stopped.
  }
  return { refused: [translations("offline", { file: setup.fileName, address: location.href })] };
}
