// The controls around the two grids: the worlds, their size, Karel, and what the goal checks.

import { byId, element } from "../../web/dom.js";
import { NO_GOAL, copyStartToGoal, hasGoal, resize } from "./edits.js";
import { bind, bindKey, offer } from "./fields.js";
import { say, setup } from "./setup.js";
import { store } from "./store.js";

const goal = () => store.world.goal;
const onPress = (id, edit) => byId(id).addEventListener("click", () => store.change(edit));

function bindSize() {
  for (const side of ["width", "height"]) {
    const write = (value) => {
      const { width, height } = { ...store.world, [side]: value };
      resize(store.world, width, height);
    };
    byId(side).max = setup.maxSide;
    // Not on each key: on the way to 12, a width of 1 would cut the world away.
    bind(byId(side), () => store.world[side], write, "change");
  }
}

function bindDirection(part, others) {
  const choices = [...others, ...setup.directions.map((name, index) => [index, `word.${name}`])];
  const write = (value) => (store.world[part].direction = value === "" ? null : Number(value));
  bind(offer(byId(`${part}-direction`), choices), () => String(store.world[part].direction ?? ""), write);
}

function bindBag(part, unstated) {
  const karel = () => store.world[part];
  const bags = { unstated: null, count: 0, infinite: setup.infinite };
  const kind = () => (karel().bag === null ? "unstated" : karel().bag === bags.infinite ? "infinite" : "count");
  const choices = [["unstated", unstated], ["count", "editor.bag_number"], ["infinite", "editor.bag_infinite"]];
  bind(offer(byId(`${part}-bag`), choices), kind, (value) => (karel().bag = bags[value]));
  const count = bindKey(byId(`${part}-bag-count`), karel, "bag");
  store.listen(() => (count.hidden = kind() !== "count"));
}

function bindGoalBeepers() {
  const choices = [["none", "editor.any"], ["every", "editor.every_corner"], ["listed", "editor.listed_corners"]];
  const read = () => (goal().beepers === null ? "none" : goal().everyCorner ? "every" : "listed");
  bind(offer(byId("goal-beepers"), choices), read, (value) => {
    const piles = Object.entries(goal().beepers ?? store.world.start.beepers).filter(([, count]) => count);
    goal().beepers = value === "none" ? null : Object.fromEntries(piles);
    goal().everyCorner = value === "every";
  });
}

function bindGoal() {
  bindKey(byId("goal-x"), goal, "x");
  bindKey(byId("goal-y"), goal, "y");
  bindDirection("goal", [["", "editor.any"]]);
  bindBag("goal", "editor.any");
  bindGoalBeepers();
  const checkPaint = (checked) => (goal().paint = checked ? { ...store.world.start.paint } : null);
  bind(byId("goal-paint"), () => goal().paint !== null, checkPaint);
  bindKey(byId("goal-flag"), goal, "flag");
  onPress("copy-start", () => copyStartToGoal(store.world));
  onPress("clear-goal", () => (store.world.goal = { ...NO_GOAL }));
}

function bindWorlds() {
  // Without the goal, which would go stale unnoticed as soon as the copy's start was changed.
  const copy = () => ({ ...structuredClone(store.world), goal: { ...NO_GOAL, flag: goal().flag } });
  onPress("add-world", ({ worlds }) => (store.number = worlds.push(copy()) - 1));
  onPress("remove-world", ({ worlds }) => {
    worlds.splice(store.number, 1);
    store.number = Math.min(store.number, worlds.length - 1);
    byId("add-world").focus();
  });
}

function refresh() {
  const tabs = byId("world-tabs");
  const total = store.draft.worlds.length;
  while (tabs.children.length > total) tabs.lastChild.remove();
  for (let number = tabs.children.length; number < total; number++) {
    tabs.append(element("button", { type: "button", onclick: () => store.show(number) }));
  }
  [...tabs.children].forEach((tab, number) => {
    const name = say("world", { number: number + 1 });
    const isShown = number === store.number;
    Object.assign(tab, { textContent: isShown ? name : number + 1, ariaLabel: name, ariaPressed: String(isShown) });
  });
  byId("remove-world").hidden = total === 1;
  byId("no-goal").hidden = hasGoal(store.world);
  byId("clear-goal").ariaDisabled = String(!hasGoal(store.world));
}

export function startWorldForm() {
  bindWorlds();
  bindSize();
  bindDirection("start", []);
  bindBag("start", "editor.bag_free");
  bindGoal();
  store.listen(refresh);
}
