// The app: the map at #/, a chapter at #/NAME, and the bar above both.

import { byId, element } from "../shared/dom.js";
import { resource } from "../shared/resources.js";
import { chapterNamed, renewOpened, staleChapterNamed, staleChapters, titleOf } from "./chapters.js";
import { addressOf, drawLogo, drawMap } from "./course_map.js";
import { python } from "./python.js";
import { work } from "./saved_work.js";
import { sendToBoard } from "./send_to_board.js";
import { say, site, texts } from "./site.js";
import { offerDownload, offerLinked, openFiles, share, showVersions } from "./transfers.js";
import { button, closing, haltText, icon, notify, openDialog, paragraph } from "./widgets.js";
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
};

function showMenu() {
  const item = (name, drawing) => closing(element("span", {}, icon(drawing), say(`app.${name}`)), ACTIONS[name], "item");
  const choice = (label, options, value, onchange) => {
    const select = element("select", { onchange: () => onchange(select.value) }, ...options.map(([key, text]) => new Option(text, key, false, key === value)));
    return element("label", { class: "setting" }, label, select);
  };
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
    choice(say("page.language"), languages, texts.language, (value) => {
      byId("language").value = value;
      byId("language").dispatchEvent(new Event("change"));
      dialog.close();
      showMenu();
    }),
    choice(say("app.look"), looks, work.setting("look") ?? "auto", remember("look")),
    choice(say("app.size"), sizes, work.setting("size") ?? "normal", remember("size")),
    workspace.chapter?.isOpened && closing(say("app.put_away"), putAway, "item"),
    !workspace.chapter && closing(say("app.clear"), offerToClear, "item"),
    closing(say("app.about"), showAbout, "item"),
  ]);
}

// Its program stays, and is there again if the puzzle is.
function putAway() {
  work.remove("puzzle", workspace.chapter.stem);
  location.hash = "#/";
}

function offerToClear() {
  const clear = () => {
    work.forgetAll();
    redraw();
  };
  const buttons = [closing(say("app.clear_now"), clear, "danger"), button(say("app.download"), offerDownload), closing(say("app.keep_all"), undefined, "primary")];
  openDialog(say("app.clear")).fill([paragraph(say("app.clear_help"))], buttons);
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
}

function showTrouble() {
  const parts = work.trouble ? [paragraph(say(`app.storage_${work.trouble}`)), button(say("app.download"), offerDownload)] : [];
  byId("trouble").replaceChildren(...parts);
}

function redraw() {
  const { chapter } = workspace;
  document.title = chapter ? `${titleOf(chapter)} · Karel` : "Karel";
  if (chapter) workspace.redraw();
  else drawMap();
  showTrouble();
}

async function route(event) {
  const [, name = "", query] = /^#\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  const stem = new URLSearchParams(`stem=${name}`).get("stem");
  delete root.dataset.ready;
  if (staleChapterNamed(stem)) {
    const { hash } = location;
    openDialog(stem).fill([paragraph(say("app.reading"), "busy")]);
    await renewal;
    if (hash !== location.hash) return;
  }
  const chapter = chapterNamed(stem);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.body.dataset.screen = chapter ? "chapter" : "map";
  [byId("map").hidden, byId("workspace").hidden] = [Boolean(chapter), !chapter];
  const left = workspace.chapter;
  await workspace.open(chapter);
  redraw();
  if (event) {
    scrollTo(0, 0);
    const stop = left && [...document.querySelectorAll(".stop")].find(({ hash }) => hash === addressOf(left));
    (chapter ? byId("title") : (stop ?? byId("greeting"))).focus();
  }
  const linked = new URLSearchParams(query).get("program");
  if (linked !== null) offerLinked(linked, stem, workspace);
  else if (stem && !chapter && !staleChapterNamed(stem)) notify(say("app.no_such_puzzle", { name: stem }));
  root.dataset.ready = "";
}

async function renew() {
  const problems = await renewOpened().catch((halt) => [haltText(halt)]);
  if (problems.length) notify(problems.join("\n"));
  if (!workspace.chapter) drawMap();
}

async function takeFiles(files) {
  if (files.length) await openFiles([...files], workspace, route);
}

function chooseLanguage() {
  const wanted = [work.setting("language"), ...navigator.languages].map((tag) => tag?.slice(0, 2));
  texts.language = root.lang = wanted.find((code) => code in site.catalogue) ?? root.lang;
  texts.offerLanguages(byId("language"), () => {
    work.set("language", texts.language);
    redraw();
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
work.addEventListener("elsewhere", () => (workspace.chapter ? workspace.catchUp() : drawMap()));
addEventListener("outdated", () => work.hasUnsavedProgram() || location.reload());
addEventListener("hashchange", route);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applyLooks);

// For the browser's console, and for tests.
window.karel = { python, site, workspace, work };

chooseLanguage();
applyLooks();
drawLogo();
work.set("visited", true); // So that refused storage is announced before any work is done.
const renewal = staleChapters().length > 0 && renew();
await route();
