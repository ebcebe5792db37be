// @ts-check
// Whose work this is: the name in the bar, choosing a pupil, and removing one.

import { byId, element } from "../shared/dom.js";
import { isSameName } from "./saving/portfolio.js";
import { say, texts } from "../shared/site.js";
import { offerDownload } from "./transfers.js";
import { button, closing, icon, nameForm, openDialog, paragraph } from "../shared/widgets.js";
import { work } from "./work.js";

/** @param {{name: string}} pupil */
export const calledBy = ({ name }) => name || say("app.no_name");

export function showPupil() {
  const { name, isDownloaded } = work.pupil;
  byId("pupil-name").textContent = name || say("app.me");
  byId("pupil").ariaLabel = say("app.change_pupil", { name: name || say("app.me") });
  document.body.classList.toggle("undownloaded", !isDownloaded);
  byId("download").title = say(isDownloaded ? "app.download" : "app.never_downloaded");
  byId("keeping").textContent = say(isDownloaded ? "app.keeping" : "app.never_downloaded");
}

/** While the store is asking, there is no way past it but to answer. */
export function choosePupil() {
  const { isAsking } = work;
  const dialog = openDialog(say("app.who"), isAsking ? "who asking" : "who");
  const clock = new Intl.DateTimeFormat(texts.language, {
    day: "numeric",
    month: "short",
  });
  const pupils = work.pupils().sort((a, b) => a.name.localeCompare(b.name, texts.language));
  const cards = pupils.map((pupil) => {
    const { programs, time } = work.summary(pupil.id);
    const about = [say("app.programs", { count: programs }), time > 1 && clock.format(time)];
    const words = element(
      "span",
      {},
      calledBy(pupil),
      element("small", {}, about.filter(Boolean).join(" · ")),
    );
    const card = closing(
      element("span", {}, icon("pupil"), words),
      () => work.choose(pupil.id),
      "item",
    );
    card.ariaPressed = `${pupil.id === work.pupil.id}`;
    return card;
  });
  const newcomer = nameForm(say("app.new_pupil"), "", (/** @type {string} */ name) => {
    if (!name) return newcomer.querySelector("input").focus();
    const known = pupils.find((pupil) => isSameName(pupil.name, name));
    if (known) return askIfSame(known);
    dialog.close();
    work.addPupil(name);
  });
  const isKnown = pupils.some(({ id }) => id === work.pupil.id);
  dialog.fill(
    [cards.length > 0 && element("div", { class: "pupils" }, ...cards), newcomer],
    [
      isKnown && closing(say("app.remove_pupil"), offerToRemove),
      isKnown && closing(say(work.pupil.name ? "app.rename" : "app.give_name"), offerToRename),
      button(say("app.add_pupil"), () => newcomer.requestSubmit(), "primary"),
    ],
  );
  (cards[0] ?? newcomer.querySelector("input")).focus();
  dialog.addEventListener(
    "close",
    () => work.isAsking && !document.querySelector("dialog.who") && choosePupil(),
  );
}

/**
 * Two children may share a first name.
 * @param {import("./saving/lockers.js").Pupil} known
 */
function askIfSame(known) {
  openDialog(say("app.who")).fill(
    [paragraph(say("app.name_taken", { name: known.name }))],
    [
      closing(say("app.that_is_me"), () => work.choose(known.id)),
      closing(say("app.other_name"), undefined, "primary"),
    ],
  );
}

function offerToRename() {
  const dialog = openDialog(say("app.rename"));
  const form = nameForm(say("app.your_name"), work.pupil.name, (/** @type {string} */ name) => {
    work.rename(name);
    dialog.close();
  });
  const save = button(say("app.save_name"), () => form.requestSubmit(), "primary");
  dialog.fill([paragraph(say("app.rename_help")), form], [save]);
  form.querySelector("input").select();
}

export function offerToRemove() {
  const warning = !work.pupil.isDownloaded && paragraph(say("app.never_downloaded"), "halt warn");
  openDialog(say("app.remove_pupil")).fill(
    [paragraph(say("app.remove_help", { name: work.pupil.name || say("app.me") })), warning],
    [
      closing(say("app.remove_now"), () => work.removePupil(), "danger"),
      button(say("app.download"), offerDownload),
      closing(say("app.keep_all"), undefined, "primary"),
    ],
  );
}
