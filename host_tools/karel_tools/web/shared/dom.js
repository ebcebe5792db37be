// Small helpers for building a page. Strings always go in as text, never as markup.

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

/** The `data` that was handed to render(). */
export const pageData = (page = document) => JSON.parse(page.getElementById("page-data").textContent);

/** A new element. An attribute named `onclick` or the like takes a function. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.filter((child) => child !== false && child != null));
  return node;
}
