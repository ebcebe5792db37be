// The debugger's page: one position in one world, shown by every panel.

import { byId, element, pageData } from "../../web/dom.js";
import { Texts } from "../../web/texts.js";
import { loadTheme } from "../../web/theme.js";
import { Controls } from "./controls.js";
import { Details } from "./details.js";
import { Listing } from "./listing.js";
import { Scene } from "./scene.js";
import { Stage } from "./stage.js";
import { loadSteps } from "./steps.js";

const data = pageData();
const texts = new Texts(data.catalogue);
const page = { texts, go, position: 0, listing: new Listing(data, texts, () => controls.show()) };
const controls = new Controls(page);
const details = new Details(data.cards, texts);
const stage = new Stage(data.theme && (await loadTheme(data.theme)), texts, (position) => controls.jump(position));

function go(wanted) {
  const { steps, world, listing } = page;
  const position = (page.position = Math.min(Math.max(wanted, 0), steps.end));
  const isEnd = position === steps.end;
  const card = data.cards[steps.cardAt(position)];
  if (isEnd) listing.highlight(world.failure, "failed");
  else listing.highlight(card && { ...card, card: steps.cardAt(position) }, "current");
  const ending = isEnd ? [world.verdict, ...world.reasons].map((text) => texts.pick(text)) : [];
  const verdict = element("div", { class: `note ${world.passed ? "good" : "bad"}` }, element("b", {}, ending[0]));
  verdict.append(...ending.slice(1).map((reason) => element("p", {}, reason)));
  byId("verdict").replaceChildren(isEnd ? verdict : "");
  byId("verdict").hidden = !isEnd;
  const next = card && texts.say("debug.coming", { text: texts.pick(card.wording) });
  byId("coming").textContent = next || ending[0];
  const spoken = [`${controls.show()}.`, ...details.show(steps, position, world), stage.show(position), next, ...ending];
  // While it plays, a screen reader would only fall behind.
  if (!controls.timer) byId("announcement").textContent = spoken.filter(Boolean).join(" ");
}

function drawTexts() {
  const worldName = ({ passed, verdict }, index) =>
    `${passed ? "✓" : "✗"} ${texts.say("debug.world", { number: index + 1, verdict: texts.pick(verdict) })}`;
  byId("title").textContent = texts.pick(data.title) || "Karel";
  byId("task").textContent = texts.pick(data.task);
  byId("world").replaceChildren(...data.worlds.map((world, index) => new Option(worldName(world, index), index, false, world === page.world)));
  byId("warnings").replaceChildren(...data.warnings.map((warning) => element("p", { class: "note warn" }, texts.pick(warning))));
  byId("cut").hidden = !page.world.isCut;
  byId("cut").textContent = texts.say("debug.cut", { count: page.steps.end.toLocaleString(texts.language) });
  page.listing.draw();
  go(page.position);
}

async function openWorld(number, position) {
  const world = data.worlds[number];
  const steps = await loadSteps(world.timeline);
  controls.stopTimer();
  Object.assign(page, { world, steps, position });
  stage.use(world.scene && new Scene(world.scene, steps, world.actions));
  drawTexts();
}

function showAs(asCards) {
  page.listing.asCards = asCards;
  drawTexts();
}

byId("program").textContent = data.files[0].name;
byId("world").hidden = data.worlds.length < 2;
byId("show-cards").disabled = !data.cards.length;
byId("world").addEventListener("change", (event) => openWorld(event.target.selectedIndex, 0));
byId("show-cards").addEventListener("click", () => showAs(true));
byId("show-source").addEventListener("click", () => showAs(false));
texts.offerLanguages(byId("language"), drawTexts);
await openWorld(data.shown, location.hash === "#failure" ? Infinity : 0);
addEventListener("resize", () => go(page.position));

// For the browser's console, and for tests.
window.karel = { page, stage };
