// @ts-check
// Prints one of Python's pages. This page's policy lets none of its scripts run, so it is drawn from here.

import { element } from "../shared/dom.js";

/**
 * @param {string} html
 * @param {(page: Document) => Promise<unknown>} draw
 */
export async function printPage(html, draw) {
  document.querySelector("#paper")?.remove();
  const frame = element("iframe", { id: "paper", "aria-hidden": "true", tabindex: -1 });
  document.body.append(frame);
  const page = frame.contentDocument;
  const parsed = new DOMParser().parseFromString(html, "text/html");
  for (const script of parsed.querySelectorAll("script:not(#page-data)")) script.remove();
  page.open();
  page.write("<!doctype html>");
  page.close();
  page.documentElement.replaceWith(page.importNode(parsed.documentElement, true));
  await draw(page);
  frame.contentWindow.print();
}
