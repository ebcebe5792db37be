// Filters the report's cards. The filter lives in the address, so Back and reload keep it.

import { byId } from "../../web/shared/dom.js";
import { drawPictures } from "./pictures.js";

const cards = [...byId("cards").children];
const buttons = [...document.querySelectorAll("[data-filter]")];
const search = byId("search");

const plain = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const chosen = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const showCards = () => document.querySelector("nav").scrollIntoView();

function filter() {
  const { group, student, puzzle, name = "" } = chosen();
  const wanted = plain(name.trim());
  for (const card of cards) {
    const { dataset } = card;
    card.hidden =
      !plain(card.querySelector("h3").textContent).includes(wanted) ||
      (group && !dataset.groups.split(" ").includes(group)) ||
      (student && dataset.student !== student) ||
      (puzzle && dataset.puzzle !== puzzle);
  }
  const pressed = group ?? (student || puzzle ? "" : "all");
  for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.filter === pressed);
  if (search.value !== name) search.value = name;
  byId("no-match").hidden = cards.some((card) => !card.hidden);
}

function choose(choice) {
  const given = Object.entries(choice).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(given)}`);
  filter();
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    const { group, name } = chosen();
    const wanted = button.dataset.filter;
    choose({ group: wanted === "all" || wanted === group ? "" : wanted, name });
    if (button.closest("#causes")) showCards();
  });
}
search.addEventListener("input", () => choose({ ...chosen(), student: "", name: search.value }));
addEventListener("hashchange", () => {
  filter();
  if (location.hash) showCards();
});

filter();
await drawPictures();
