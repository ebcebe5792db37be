// The page that `karel debug` writes: one run in the debugger, and nothing else.

import { byId, pageData } from "../shared/dom.js";
import { Texts } from "../shared/texts.js";
import { loadTheme } from "../shared/theme.js";
import { Debugger } from "./debugger.js";

async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const { catalogue, theme, atFailure, run } = pageData();
const data = await unpacked(run);
const texts = new Texts(catalogue);
const view = new Debugger(texts, {
  onMove: () => {
    byId("coming").textContent = view.coming;
  },
});

function showHeading() {
  byId("title").textContent = texts.pick(data.title) || "Karel";
  byId("program").textContent = data.files[0].name;
  byId("task").textContent = texts.pick(data.task);
}

for (const place of document.querySelectorAll("[data-place]")) place.replaceWith(view.parts[place.dataset.place]);
for (const node of document.querySelectorAll("[data-name]")) node.id = node.dataset.name;
for (const name of ["answers", "stack", "output"]) view.parts[name].classList.add("panel");
texts.offerLanguages(byId("language"), () => {
  showHeading();
  view.redraw();
});
showHeading();
view.listenForKeys(document);
await view.load(data, theme && (await loadTheme(theme)), { atEnd: atFailure || location.hash === "#failure" });

// For the browser's console, and for tests.
window.karel = { page: view, stage: view.stage };
