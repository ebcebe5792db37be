// Work on its way out and back: earlier versions, the zip and links.

import { element } from "../shared/dom.js";
import { fromLink, toLink } from "../shared/links.js";
import { addressOf, chapters, titleOf } from "./chapters.js";
import { colored } from "./code_editor.js";
import { COURSE, isBegun, nameOf, tidied } from "./saving/portfolio.js";
import { asFileName, workZip } from "./saving/work_zip.js";
import { say, site, texts } from "../shared/site.js";
import { button, closing, download, linkField, list, nameForm, openDialog, paragraph } from "../shared/widgets.js";
import { work } from "./work.js";

const listing = (text) => element("pre", { class: "listing", tabindex: 0, role: "group", "aria-label": say("app.program") }, colored(text));

export async function showVersions(workspace) {
  const clock = new Intl.DateTimeFormat(texts.language, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  const tick = work.solved(workspace.chapter);
  const kept = tidied([...work.versions(workspace.chapter), ...(tick ? [{ ...tick, why: "solved" }] : [])]);
  const earlier = kept.map(({ text, time, why }) => ({ text, name: clock.format(time), note: say(`app.why_${why}`) }));
  const starter = { text: workspace.starter(), name: say("app.starter"), note: say("app.start_again") };
  const versions = [...earlier, starter];
  const preview = element("div");
  let chosen;
  const choose = (version) => {
    chosen = version;
    preview.replaceChildren(listing(version.text));
  };
  choose(versions.find(({ text }) => text !== workspace.editor.text) ?? starter);
  const row = (version) => {
    const radio = element("input", { type: "radio", name: "version", checked: version === chosen, autofocus: version === chosen, onchange: () => choose(version) });
    return element("label", {}, radio, element("span", {}, version.name, element("small", {}, version.note)));
  };
  const choices = element("div", { role: "radiogroup", "aria-label": say("app.versions") }, ...versions.map(row));
  const restore = closing(say("app.restore"), () => workspace.replace(chosen.text), "primary");
  openDialog(say("app.versions"), "wide").fill([element("div", { class: "versions" }, choices, preview)], [paragraph(say("app.restore_help"), "muted"), restore]);
  starter.text = await workspace.personalStarter();
  if (chosen === starter) choose(starter);
}

export function offerDownload() {
  const dialog = openDialog(say("app.download"));
  const { work: all, units } = work.portfolio();
  if (!all.some(isBegun) && !units.length) return dialog.fill([paragraph(say("app.nothing_yet"))]);
  const { id, name: known } = work.pupil;
  const save = (name) => {
    dialog.close();
    if (id !== work.pupil.id) return;
    if (name !== known) work.rename(name);
    download(`${asFileName(name) || "karel-work"}.zip`, workZip(work.portfolio(), site.course));
    work.markDownloaded();
  };
  // A name that is known is not offered for typing over, which would hand one pupil's work in as another's.
  const form = known ? paragraph(say("app.download_as", { name: known })) : nameForm(say("app.your_name"), "", save);
  const changed = chapters().filter((chapter) => work.solved(chapter) && work.solved(chapter).text.trim() !== work.program(chapter)?.trim());
  const titles = [...new Map(changed.map((chapter) => [nameOf(chapter), titleOf(chapter)])).values()];
  const note = titles.length > 0 && element("div", { class: "halt warn" }, say("app.changed_since_solved"), list(titles));
  const count = all.filter(({ text }) => text !== null).length;
  const now = button(say("app.download_now"), () => (known ? save(known) : form.requestSubmit()), "primary");
  dialog.fill([paragraph(say("app.download_help", { count })), note, form], [now]);
  form.querySelector("input")?.focus();
}

export function share({ chapter, editor }) {
  const { parts, copy } = linkField(`${addressOf(chapter)}?program=${toLink(editor.text)}`);
  const note = chapter.unit !== COURSE && paragraph(say("app.link_needs_puzzle"), "halt warn");
  openDialog(say("app.share")).fill([paragraph(say("app.share_help")), ...parts, note], [copy]);
}

/** Shows a link's program. It is neither run nor saved until the pupil says so. */
export function offerLinked(linked, stem, workspace) {
  history.replaceState(null, "", workspace.chapter ? addressOf(workspace.chapter) : "#/");
  const text = fromLink(linked);
  const dialog = openDialog(say("app.linked"), "wide");
  if (text === null) return dialog.fill([paragraph(say("app.link_broken"), "halt bad")]);
  if (!workspace.chapter) return dialog.fill([paragraph(say("app.no_such_puzzle", { name: stem }), "halt warn"), listing(text)]);
  const buttons = [closing(say("app.keep_mine")), closing(say("app.use_linked"), () => workspace.replace(text), "primary")];
  buttons[0].autofocus = true;
  dialog.fill([paragraph(say("app.linked_help")), listing(text)], buttons);
}
