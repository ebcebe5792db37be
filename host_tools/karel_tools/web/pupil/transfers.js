// Work on its way in and out: earlier versions, the zip, opened files and links.

import { deflateSync, inflateSync, strFromU8, strToU8, zipSync } from "fflate";
import { fromBase64, toBase64 } from "../shared/base64.js";
import { element } from "../shared/dom.js";
import { addChapter, chapterNamed, chapters, puzzleOf, staleChapterNamed, titleOf } from "./chapters.js";
import { colored } from "./code_editor.js";
import { addressOf } from "./course_map.js";
import { python } from "./python.js";
import { work } from "./saved_work.js";
import { say, site, texts } from "./site.js";
import { button, closing, download, haltText, list, notify, openDialog, paragraph } from "./widgets.js";

const MOST_LINKED_BYTES = 200_000;
const MOST_OPENED_BYTES = 20 * 2 ** 20;

const listing = (text) => element("pre", { class: "listing", tabindex: 0, role: "group", "aria-label": say("app.program") }, colored(text));

export async function showVersions(workspace) {
  const clock = new Intl.DateTimeFormat(texts.language, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  const earlier = work.versions(workspace.chapter).map(({ text, time, why }) => ({ text, name: clock.format(time), note: say(`app.why_${why}`) }));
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

/** The programs, and beside them a note of whose they are. `karel grade` trusts no tick in it. */
function workZip(student, begun) {
  const files = Object.fromEntries(begun.map(({ stem, fileName }) => [fileName, strToU8(work.program({ stem }))]));
  const note = {
    format: 1,
    student,
    programs: Object.fromEntries(begun.map(({ stem, fileName }) => [fileName, stem])),
    solved: Object.fromEntries(begun.filter((chapter) => work.solved(chapter)).map((chapter) => [chapter.stem, work.solved(chapter)])),
    puzzles: begun.filter(({ stem }) => work.read("puzzle", stem)).map(puzzleOf),
  };
  return zipSync({ ...files, "karel-work.json": strToU8(JSON.stringify(note, null, 1)) });
}

export function offerDownload() {
  const dialog = openDialog(say("app.download"));
  // Work on a puzzle that a new build has dropped is still the pupil's.
  const begun = work.names("program").sort().filter((stem) => work.program({ stem }) !== null).map((stem) => staleChapterNamed(stem) ?? chapterNamed(stem) ?? { stem, fileName: `${stem}.py` });
  if (!begun.length) return dialog.fill([paragraph(say("app.nothing_yet"))]);
  const name = element("input", { autofocus: true, autocomplete: "name", maxlength: 60, value: work.setting("student") });
  const save = (event) => {
    event.preventDefault();
    const student = name.value.trim();
    work.set("student", student);
    download(`${student.replace(/[\\/:*?"<>|\p{C}]|^\.+/gu, "_") || "karel-work"}.zip`, workZip(student, begun));
    dialog.close();
  };
  const form = element("form", { onsubmit: save }, element("label", { class: "field" }, say("app.your_name"), name));
  // The grader runs the program as it is now, whatever the tick says.
  const changed = chapters().filter((chapter) => work.solved(chapter) && work.solved(chapter).text.trim() !== work.program(chapter)?.trim());
  const links = changed.map((chapter) => element("a", { href: addressOf(chapter), onclick: () => dialog.close() }, titleOf(chapter)));
  const warning = links.length > 0 && element("div", { class: "halt warn" }, say("app.changed_since_solved"), list(links));
  dialog.fill([paragraph(say("app.download_help", { count: begun.length })), warning, form], [button(say("app.download_now"), save, "primary")]);
}

export async function openFiles(files, workspace, reopen) {
  const dialog = openDialog(say("app.open")).fill([paragraph(say("app.reading"), "busy")]);
  let found;
  try {
    const small = files.filter(({ size }) => size <= MOST_OPENED_BYTES);
    const read = async (file) => ({ name: file.name, bytes: toBase64(new Uint8Array(await file.arrayBuffer())) });
    const known = Object.fromEntries(chapters().map(({ stem, fileName }) => [stem, fileName]));
    const request = { files: await Promise.all(small.map(read)), known, current: workspace.chapter?.stem };
    workspace.stop();
    found = await python.ask("open", request, ["opening"]);
    found.problems.push(...files.filter((file) => !small.includes(file)).map(({ name }) => say("app.too_large", { file: name })));
  } catch (error) {
    return dialog.fill([paragraph(error instanceof DOMException ? say("app.unreadable") : haltText(error), "halt bad")]);
  }
  const isBuiltIn = ({ stem, fingerprint }) => site.chapters.some((own) => own.stem === stem && own.fingerprint === fingerprint);
  const replaced = found.chapters.filter(({ stem, fingerprint }) => chapterNamed(stem) && chapterNamed(stem).fingerprint !== fingerprint);
  for (const chapter of found.chapters) {
    if (isBuiltIn(chapter)) work.remove("puzzle", chapter.stem);
    else addChapter(chapter);
  }
  // Either program is kept as an earlier version, whichever the pupil goes on with.
  const clashes = found.programs.filter(({ stem, text }) => ![null, text].includes(work.program({ stem })));
  for (const { stem, text } of clashes) work.keep({ stem }, text, "opened");
  for (const { stem, text } of found.programs) if (work.program({ stem }) === null) work.replace({ stem }, text);
  for (const tick of found.solved) {
    const own = work.solved(tick)?.text;
    work.markSolved(tick, own === work.program(tick) ? own : tick.text, tick.star);
  }

  const stems = [...new Set([...found.chapters, ...found.programs].map(({ stem }) => stem))];
  if (stems.length) history.pushState(null, "", stems.length === 1 ? addressOf({ stem: stems[0] }) : "#/");
  dialog.close();
  if (stems.length) await reopen();
  const summary = [
    found.chapters.length && say("app.opened_puzzles", { count: found.chapters.length }),
    found.programs.length && say("app.opened_programs", { count: found.programs.length }),
    ...replaced.map(({ stem }) => say("app.puzzle_replaced", { name: stem })),
  ].filter(Boolean).join(" ");
  if (!clashes.length && !found.problems.length) return notify(summary || say("app.nothing_inside"));
  const useTheirs = () => {
    for (const { stem, text } of clashes) work.replace({ stem }, text);
    reopen();
  };
  const titles = clashes.map(({ stem }) => (chapterNamed(stem) ? titleOf(chapterNamed(stem)) : stem));
  openDialog(say("app.open")).fill(
    [summary && paragraph(summary), list(found.problems, "problems"), clashes.length && paragraph(say("app.differs")), list(titles)],
    clashes.length ? [closing(say("app.use_files"), useTheirs), closing(say("app.keep_mine"), undefined, "primary")] : [closing(say("app.close"), undefined, "primary")],
  );
}

export function share({ chapter, editor }) {
  const packed = toBase64(deflateSync(strToU8(editor.text), { level: 9 })).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = `${location.href.split("#")[0]}${addressOf(chapter)}?program=1.${packed}`;
  const field = element("input", { readonly: true, value: link, onfocus: () => field.select() });
  const copy = button(say("app.copy"), async () => {
    field.select();
    await navigator.clipboard?.writeText(link).then(() => (copy.textContent = say("app.copied")), () => {});
  }, "primary");
  const isLocal = location.protocol === "file:" || ["localhost", "127.0.0.1"].includes(location.hostname);
  const notes = [isLocal && say("app.link_local"), chapter.isOpened && say("app.link_needs_puzzle")].filter(Boolean);
  const content = [paragraph(say("app.share_help")), element("label", { class: "field" }, say("app.link"), field), ...notes.map((note) => paragraph(note, "halt warn"))];
  openDialog(say("app.share")).fill(content, [copy]);
}

function unpacked(linked) {
  try {
    const [, packed] = /^1\.([\w-]+)$/.exec(linked);
    const bytes = inflateSync(fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/")), { out: new Uint8Array(MOST_LINKED_BYTES) });
    return bytes.length < MOST_LINKED_BYTES ? strFromU8(bytes) : null;
  } catch {
    return null;
  }
}

/** Shows a link's program. It is neither run nor saved until the pupil says so. */
export function offerLinked(linked, stem, workspace) {
  history.replaceState(null, "", workspace.chapter ? addressOf(workspace.chapter) : "#/");
  const text = unpacked(linked);
  const dialog = openDialog(say("app.linked"), "wide");
  if (text === null) return dialog.fill([paragraph(say("app.link_broken"), "halt bad")]);
  if (!workspace.chapter) return dialog.fill([paragraph(say("app.no_such_puzzle", { name: stem }), "halt warn"), listing(text)]);
  const buttons = [closing(say("app.keep_mine")), closing(say("app.use_linked"), () => workspace.replace(text), "primary")];
  buttons[0].autofocus = true;
  dialog.fill([paragraph(say("app.linked_help")), listing(text)], buttons);
}
