// The controls around the two grids: the worlds, their size, Karel, and what the goal checks.

import { element } from "../shared/dom.js";
import { columnName, rowName } from "../shared/world_view.js";
import { byId, door, say, setup, texts } from "./context.js";
import { NO_GOAL, copyStartToGoal, hasGoal, resize } from "./edits.js";
import { changeWorld, listOf, showNotice, undoButton } from "./feedback.js";
import { bind, bindKey, offer, store } from "./store.js";

const RECORD_BUTTONS = ["record", "record-answer"];

const goal = () => store.world.goal;
const onPress = (id, edit) => byId(id).addEventListener("click", edit);

// At each key, so that nothing moves under the next click. Each time it starts again from the world
// as it was, or on the way to 12 a width of 1 would cut the rest away.
function bindSize() {
  for (const side of ["width", "height"]) {
    const write = (value) => {
      const { width, height } = { ...store.world, [side]: value };
      resize(Object.assign(store.world, structuredClone(store.worldBefore)), width, height);
    };
    byId(side).max = setup.maxSide;
    bind(byId(side), () => store.world[side], write, (edit) => changeWorld(edit, "size"));
  }
}

function bindPlace(axis, side, nameOf) {
  const select = byId(`goal-${axis}`);
  let offered = "";
  store.listen(() => {
    const { world, draft } = store;
    const places = Array.from({ length: world[side] }, (_, place) => place);
    const options = places.map((place) => [nameOf({ ...world, lettered: draft.labels }, place), place]);
    if (goal()[axis] >= world[side]) options.push(["?", goal()[axis]]);
    options.unshift([say("any"), ""]);
    if (String(options) === offered) return;
    offered = String(options);
    select.replaceChildren(...options.map(([name, place]) => new Option(name, place)));
    select.value = goal()[axis] ?? "";
  });
  bind(select, () => String(goal()[axis] ?? ""), (value) => (goal()[axis] = value === "" ? null : Number(value)));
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
  }, changeWorld);
}

function bindGoal() {
  bindPlace("x", "width", columnName);
  bindPlace("y", "height", rowName);
  bindDirection("goal", [["", "editor.any"]]);
  bindBag("goal", "editor.any");
  bindGoalBeepers();
  const checkPaint = (checked) => (goal().paint = checked ? { ...store.world.start.paint } : null);
  bind(byId("goal-paint"), () => goal().paint !== null, checkPaint, changeWorld);
  bindKey(byId("goal-flag"), goal, "flag");
  onPress("copy-start", () => changeWorld(() => copyStartToGoal(store.world), null, ["goal_karel"]));
  onPress("clear-goal", () => store.change(() => (store.world.goal = { ...NO_GOAL })));
  for (const id of RECORD_BUTTONS) onPress(id, () => record(false));
}

/** Every world's goal becomes the state that the model answer ends in. */
export async function record(everything) {
  const setBusy = (isBusy) => RECORD_BUTTONS.forEach((id) => (byId(id).ariaBusy = String(isBusy)));
  if (byId("record").ariaBusy === "true") return;
  const { text, number, draft } = store;
  if (!draft.answer.trim()) {
    showNotice("warn", [() => say("no_answer")]);
    return byId("begin-answer").focus();
  }
  setBusy(true);
  const answer = await door.ask("record", { draft, number, everything });
  setBusy(false);
  if (answer.refused) showNotice("bad", answer.refused);
  else if (store.text !== text) showNotice("warn", [() => say("record_stale")]);
  else {
    store.change(({ worlds }) => {
      for (const [index, world] of worlds.entries()) world.goal = answer.goals[index];
    });
    const free = () => say("left_free", { parts: listOf(answer.free.map((part) => say(`part_${part}`))) });
    const more = answer.free.length > 0;
    const isStrict = !more && !everything && store.draft.worlds.every(pinsKarel) && store.draft.worlds.some(hasWork);
    const actions = {
      ...(store.text !== text && undoButton),
      ...(more && { record_all: () => record(true) }),
      ...(isStrict && { free_karel: freeKarel }),
    };
    showNotice("good", [...answer.notices, ...(more ? [free] : isStrict ? [() => say("pinned")] : [])], actions);
  }
}

const pinsKarel = ({ goal }) => goal.x !== null && goal.direction !== null;

/** Whether the goal would still ask for something without Karel. */
function hasWork({ start, goal }) {
  return ["beepers", "paint"].some((layer) => goal[layer] && JSON.stringify(goal[layer]) !== JSON.stringify(start[layer]));
}

function freeKarel() {
  store.change(({ worlds }) => {
    for (const { goal } of worlds) Object.assign(goal, { x: null, y: null, direction: null });
  });
}

function addWorld({ worlds }) {
  // Without the goal, which would go stale unnoticed as soon as the copy's start was changed.
  const copy = { ...structuredClone(store.world), goal: { ...NO_GOAL, flag: goal().flag } };
  worlds.push(copy);
  putHiddenLast(copy);
}

/** So that a world has one number, for the teacher and for pupils. */
function putHiddenLast(shown) {
  const { worlds } = store.draft;
  worlds.sort((one, other) => one.hidden - other.hidden);
  store.number = worlds.indexOf(shown);
}

function setHidden(isHidden) {
  store.world.hidden = isHidden;
  putHiddenLast(store.world);
}

async function makeMaze() {
  const { text, number, world } = store;
  const answer = await door.ask("maze", { width: world.width, height: world.height });
  if (answer.refused) return showNotice("bad", answer.refused);
  if (store.text !== text || store.number !== number) return;
  store.change((draft) => {
    const { width, height, tiles, walls, start, goal } = answer.world;
    Object.assign(store.world, { width, height, tiles, walls, start, goal });
    draft.task ||= typeof draft.title === "string" ? texts.pick(answer.task) : answer.task;
  });
  showNotice("good", [() => say("maze_made")], undoButton);
}

function bindKeyPresses() {
  const field = byId("key-presses");
  field.pattern = `[\\s,]*((${setup.keys.join("|")})([\\s,]+|$))*`;
  field.placeholder = setup.keys.join(" ");
  const write = (text) => (store.world.start.keys = text.match(/\w+/g) ?? []);
  bind(field, () => (store.world.start.keys ?? []).join(" "), write);
}

function removeWorld() {
  const { number } = store;
  const lines = [() => say("removed", { number: number + 1 })];
  store.change(({ worlds }) => {
    worlds.splice(number, 1);
    store.number = Math.min(number, worlds.length - 1);
    const { hidden, clashing } = worlds[0];
    if (hidden) lines.push(() => say("unhidden"));
    if (number === 0 && clashing.length) lines.push(() => say("lost_keys", { keys: clashing.join(", ") }));
    worlds[0].hidden = false;
  });
  showNotice(lines.length > 1 ? "warn" : "good", lines, undoButton);
  byId("add-world").focus();
}

function refresh() {
  const tabs = byId("world-tabs");
  const total = store.draft.worlds.length;
  while (tabs.children.length > total) tabs.lastChild.remove();
  for (let number = tabs.children.length; number < total; number++) {
    tabs.append(element("button", { type: "button", onclick: () => store.show(number) }));
  }
  [...tabs.children].forEach((tab, number) => {
    const { hidden } = store.draft.worlds[number];
    const [name, isShown] = [say("world", { number: number + 1 }), number === store.number];
    const words = String(isShown ? name : number + 1);
    if (tab.textContent !== words) tab.textContent = words;
    tab.ariaLabel = tab.title = hidden ? say("hidden_world", { number: number + 1 }) : name;
    tab.ariaPressed = String(isShown);
    tab.classList.toggle("secret", hidden);
  });
  byId("remove-world").hidden = total === 1;
  byId("hidden").parentElement.hidden = store.number === 0;
  for (const id of RECORD_BUTTONS) byId(id).lastChild.textContent = say("record", { count: total });
  byId("no-goal").textContent = say(byId("record").offsetParent ? "no_goal" : "no_goal_drawn");
  byId("no-goal").hidden = hasGoal(store.world);
  byId("clear-goal").ariaDisabled = String(!hasGoal(store.world));
}

export function startWorldForm() {
  onPress("add-world", () => store.change(addWorld));
  onPress("remove-world", removeWorld);
  onPress("maze", makeMaze);
  bind(byId("hidden"), () => store.world.hidden, setHidden);
  bindKeyPresses();
  bindSize();
  bindDirection("start", []);
  bindBag("start", "editor.bag_free");
  bindGoal();
  store.listen(refresh);
}
