// The app: the map at #/, a chapter at #/NAME or #/UNIT/NAME, and the bar above both.

import { byId, element } from "../shared/dom.js";
import { resource } from "../shared/resources.js";
import { addressOf, chapterNamed, renew, stalePuzzles, titleOf } from "./chapters.js";
import { drawLogo, drawMap } from "./course_map.js";
import { DESK_SCREENS, desk, loadDesk } from "./desk_door.js";
import { offerFreeWorld, openFiles, openLinkedUnit, undoOpening } from "./opening.js";
import { choosePupil, offerToRemove, showPupil } from "./pupils.js";
import { python } from "./python.js";
import { raiseHand, showStrip } from "./room.js";
import { COURSE } from "./saving/portfolio.js";
import { sendToBoard } from "./send_to_board.js";
import { say, site, texts } from "../shared/site.js";
import { offerDownload, offerLinked, share, showVersions } from "./transfers.js";
import { button, closing, haltText, icon, menu, notify, openDialog, paragraph } from "../shared/widgets.js";
import { work } from "./work.js";
import { Workspace } from "./workspace.js";

// Before the page is drawn, so that the worker starts meanwhile. The site is kept for use offline
// only once Python is here, or its files would be downloaded twice at once.
python.start().then(() => site.serviceWorker && navigator.serviceWorker?.register(site.serviceWorker)).catch(() => {});

const root = document.documentElement;
const workspace = new Workspace();

const ACTIONS = {
  versions: () => showVersions(workspace),
  share: () => share(workspace),
  send: () => sendToBoard(workspace),
  download: offerDownload,
  open: () => byId("file").click(),
  menu: showMenu,
  pupil: choosePupil,
  free: offerFreeWorld,
  hand() {
    raiseHand();
    showStrip(workspace.chapter);
  },
  projector() {
    root.toggleAttribute("data-projector");
    workspace.selectFirstTab();
    applyLooks();
  },
};

function showMenu() {
  const item = (name, drawing) => closing(element("span", {}, icon(drawing), say(`app.${name}`)), ACTIONS[name], "item");
  const looks = ["auto", "light", "dark"].map((look) => [look, say(`app.look_${look}`)]);
  const sizes = ["normal", "large", "huge"].map((size) => [size, say(`app.size_${size}`)]);
  const languages = [...byId("language").options].map(({ value, text }) => [value, text]);
  const remember = (name) => (value) => {
    work.set(name, value);
    applyLooks();
  };
  const dialog = openDialog(say("app.menu"), "menu").fill([
    ...(workspace.chapter ? [item("versions", "history"), item("share", "link"), item("send", "board")] : []),
    item("download", "download"),
    item("open", "open"),
    work.undoable && closing(element("span", {}, icon("undo"), say("app.undo_opening", { file: work.undoable })), undoOpening, "item"),
    workspace.chapter && item("projector", "enlarge"),
    menu(say("page.language"), languages, texts.language, (value) => {
      byId("language").value = value;
      byId("language").dispatchEvent(new Event("change"));
      dialog.close();
      showMenu();
    }),
    menu(say("app.look"), looks, work.setting("look") ?? "auto", remember("look")),
    menu(say("app.size"), sizes, work.setting("size") ?? "normal", remember("size")),
    menu(say("app.strip"), ["needed", "always"].map((when) => [when, say(`app.strip_${when}`)]), work.setting("strip") ?? "needed", remember("strip")),
    workspace.chapter && workspace.chapter.listedIn !== COURSE && closing(say("app.put_away"), putAway, "item"),
    !workspace.chapter && closing(say("app.remove_pupil"), offerToRemove, "item"),
    closing(say("app.about"), showAbout, "item"),
  ]);
}

// The work on it stays, and is there again if the unit is.
function putAway() {
  const { listedIn } = workspace.chapter;
  work.alterUnits((unit) => (unit.key === listedIn ? { ...unit, isPutAway: true } : unit));
  location.hash = "#/";
}

async function showAbout() {
  const dialog = openDialog(say("app.about"), "wide");
  const licences = await resource("licences").then((bytes) => new TextDecoder().decode(bytes), () => say("app.halt_unloaded"));
  dialog.fill([paragraph(say("app.about_text")), paragraph(say("app.shortcuts")), element("pre", { lang: "en", class: "licences" }, licences)]);
}

function applyLooks() {
  const look = work.setting("look");
  if (["light", "dark"].includes(look)) root.dataset.theme = look;
  else delete root.dataset.theme;
  root.dataset.size = work.setting("size") ?? "normal";
  workspace.redrawPictures();
  showStrip(workspace.chapter);
}

function showTrouble() {
  const parts = work.trouble ? [paragraph(say(`app.storage_${work.trouble}`)), button(say("app.download"), offerDownload)] : [];
  byId("trouble").replaceChildren(...parts);
}

function showOwner() {
  showPupil();
  showStrip(workspace.chapter);
}

function redraw() {
  const { chapter } = workspace;
  document.title = chapter ? `${titleOf(chapter)} · Karel` : "Karel";
  if (chapter) workspace.redraw();
  else drawMap();
  showTrouble();
  showOwner();
}

let visits = 0;

async function route(event) {
  const visit = ++visits;
  const [, path = "", query] = /^#\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  const [stem, key] = path.split("/").map((part) => new URLSearchParams(`part=${part}`).get("part")).reverse();
  delete root.dataset.ready;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // A drawing is a pupil's own, so it waits for whoever is there.
  if (DESK_SCREENS.includes(path) && !(path === "draw" && work.isAsking)) return showDesk(path);
  byId("desk").hidden = true;
  desk?.show("", work);
  const renewal = stalePuzzles().length > 0 && renewStale();
  if (renewal && stem && !chapterNamed(stem, key)) {
    await workspace.open(null);
    const waiting = openDialog(stem).fill([paragraph(say("app.reading"), "busy")]);
    await renewal;
    waiting.close();
    if (visit !== visits) return;
  }
  const chapter = work.isAsking ? undefined : chapterNamed(stem, key);
  document.body.dataset.screen = chapter ? "chapter" : "map";
  [byId("map").hidden, byId("workspace").hidden] = [Boolean(chapter), !chapter];
  if (!chapter) root.removeAttribute("data-projector");
  const left = workspace.chapter;
  await workspace.open(chapter);
  if (visit !== visits) return;
  redraw();
  if (event) {
    scrollTo(0, 0);
    // Only a link leads back to the stop that was left. A file's unit is at the top.
    const stop = left && event.oldURL && [...document.querySelectorAll(".stop")].find(({ hash }) => hash === addressOf(left));
    (chapter ? byId("title") : (stop || byId("greeting"))).focus();
  }
  const [linked, unit] = ["program", "unit"].map((name) => new URLSearchParams(query).get(name));
  // The address waits for whoever is there.
  if (work.isAsking) document.querySelector("dialog.who[open]") || choosePupil();
  else if (unit !== null) return openLinkedUnit(unit).finally(() => visit === visits && (root.dataset.ready = ""));
  else if (linked !== null) offerLinked(linked, stem, workspace);
  else if (stem && !chapter && !stalePuzzles().some((each) => each.stem === stem)) notify(say("app.no_such_puzzle", { name: stem }));
  root.dataset.ready = "";
}

async function showDesk(screen) {
  const visit = visits;
  workspace.leave();
  document.body.dataset.screen = "desk";
  document.title = `${say(`app.${screen}`)} · Karel`;
  byId("map").hidden = byId("workspace").hidden = true;
  byId("desk").hidden = false;
  showOwner();
  try {
    await loadDesk();
    if (visit === visits) await desk.show(screen, work);
  } catch {
    byId("desk").replaceChildren(paragraph(say("app.halt_unloaded"), "halt bad"));
  }
  root.dataset.ready = "";
}

async function renewStale() {
  const problems = await renew().catch((halt) => [haltText(halt)]);
  if (problems.length) notify(problems.join("\n"));
  if (!workspace.chapter) drawMap();
}

async function takeFiles(files) {
  workspace.stop();
  if (files.length && !byId("desk").hidden) desk?.take([...files]);
  else if (files.length && !work.isAsking) await openFiles([...files], workspace.chapter);
}

// A double click's second half must not land on the screen that its first half opened.
function ignoreSecondClicks() {
  let hasMoved = false;
  addEventListener("hashchange", () => (hasMoved = true));
  const check = (event) => {
    hasMoved &&= event.detail > 1;
    if (!hasMoved) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const kind of ["mousedown", "click"]) addEventListener(kind, check, { capture: true });
}

function chooseLanguage() {
  const wanted = [work.setting("language"), ...navigator.languages].map((tag) => tag?.slice(0, 2));
  texts.language = root.lang = wanted.find((code) => code in site.catalogue) ?? root.lang;
  texts.offerLanguages(byId("language"), () => {
    work.set("language", texts.language);
    if (byId("desk").hidden) redraw();
    else desk?.translate();
  });
}

for (const node of document.querySelectorAll("[data-icon]")) node.prepend(icon(node.dataset.icon));
for (const node of document.querySelectorAll("[data-do]")) node.addEventListener("click", ACTIONS[node.dataset.do]);
byId("file").addEventListener("change", ({ target }) => takeFiles(target.files).finally(() => (target.value = "")));
// Before CodeMirror, which would paste a dropped file's bytes into the program.
for (const kind of ["dragover", "drop"]) {
  const take = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (kind === "drop") takeFiles(event.dataTransfer.files);
  };
  addEventListener(kind, take, { capture: true });
}
work.addEventListener("trouble", showTrouble);
work.addEventListener("change", showOwner);
work.addEventListener("elsewhere", () => {
  showOwner();
  if (workspace.chapter) workspace.catchUp();
  else drawMap();
});
work.addEventListener("pupil", () => {
  // At once, so that not one key press puts the last pupil's program in this one's work.
  workspace.leave();
  raiseHand(false);
  byId("notices").replaceChildren();
  if (location.hash !== "#/teach") queueMicrotask(route);
});
addEventListener("outdated", () => work.hasUnsavedProgram() || location.reload());
addEventListener("hashchange", route);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applyLooks);

// For the browser's console, and for tests.
window.karel = { python, site, workspace, work };

chooseLanguage();
applyLooks();
drawLogo();
work.set("visited", true); // So that refused storage is announced before any work is done.
ignoreSecondClicks();
await route();
