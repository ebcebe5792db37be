// "Send to board": reads the drive, has Python make deploy's plan, and carries its steps out.

import { fromBase64, toBase64 } from "../shared/base64.js";
import { element } from "../shared/dom.js";
import { putOnShelf, takeFromShelf } from "../shared/shelf.js";
import { puzzleOf } from "./chapters.js";
import { python } from "./python.js";
import { say } from "../shared/site.js";
import { button, closing, download, haltText, list, openDialog, paragraph } from "../shared/widgets.js";

const BOARD_FILES = ["boot_out.txt", "info_uf2.txt"];
// No plan looks into these: a card in the board's slot, and the system's own.
const SKIPPED = /^(\..*|sd|System Volume Information|\$RECYCLE\.BIN)$/i;
const EXTRAS = ["opening", "board"];

class Drive {
  constructor(root) {
    this.root = root;
  }

  /** Windows and ChromeOS hide a drive's name, so a board is known by what it holds. */
  async isBoard() {
    return (await Array.fromAsync(this.root.keys())).some((name) => BOARD_FILES.includes(name.toLowerCase()));
  }

  /** Every file's bytes, by its path. */
  async files(folder = this.root, path = "") {
    const files = {};
    for await (const [name, entry] of folder.entries()) {
      if (entry.kind === "file") files[path + name] = new Uint8Array(await (await entry.getFile()).arrayBuffer());
      else if (path || !SKIPPED.test(name)) Object.assign(files, await this.files(entry, `${path}${name}/`));
    }
    return files;
  }

  async folderOf(path, create) {
    let folder = this.root;
    for (const name of path.split("/").slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
    return [folder, path.split("/").at(-1)];
  }

  async read(path) {
    const [folder, name] = await this.folderOf(path, false);
    return new Uint8Array(await (await (await folder.getFileHandle(name)).getFile()).arrayBuffer());
  }

  async write(path, bytes) {
    const [folder, name] = await this.folderOf(path, true);
    const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
    await stream.write(bytes);
    await stream.close();
    const back = await this.read(path);
    if (back.length !== bytes.length || back.some((byte, at) => byte !== bytes[at])) throw new DOMException(say("app.read_back"));
  }

  /** With its macOS twin, and any folders that this leaves empty. */
  async remove(path, recursive) {
    const [folder, name] = await this.folderOf(path, false);
    await folder.removeEntry(name, { recursive });
    await folder.removeEntry(`._${name}`).catch(() => {});
    if (path.includes("/") && (await folder.keys().next()).done) await this.remove(path.slice(0, path.lastIndexOf("/")), false);
  }

  async perform({ kind, name, content, new_name: newName, files }) {
    if (kind === "write") return this.write(name, fromBase64(content));
    if (kind === "rename") for (const file of files) await this.write(newName + file.slice(name.length), await this.read(file));
    return this.remove(name, kind === "rename");
  }
}

class Sending {
  constructor(workspace) {
    workspace.stop();
    this.request = { text: workspace.editor.text, puzzle: puzzleOf(workspace.chapter) };
    this.dialog = openDialog(say("app.send"));
    this.dialog.addEventListener("close", () => python.stop());
  }

  /** Once writing has begun, how it ended is shown even if the dialog was closed meanwhile. */
  show(content, buttons) {
    if (this.owesEnding && !this.dialog.open) this.dialog = openDialog(say("app.send"));
    this.owesEnding = false;
    this.dialog.fill(content, buttons);
  }

  /** Whatever goes wrong becomes a sentence in the dialog. */
  attempt(step) {
    return step().catch((error) => {
      if (error.name === "AbortError" && !this.writing) return this.invite();
      const code = error.name === "QuotaExceededError" ? "app.drive_full" : this.writing ? "app.write_failed" : "app.drive_gone";
      this.refuse(error instanceof DOMException ? say(code, { file: this.writing, reason: error.message }) : haltText(error));
    });
  }

  chooseButton(look) {
    const choose = async () => this.prepare(new Drive(await showDirectoryPicker({ id: "board", mode: "readwrite" })));
    return window.showDirectoryPicker && button(say("app.choose_drive"), () => this.attempt(choose), look);
  }

  refuse(text) {
    this.show([element("p", { class: "halt bad", role: "alert" }, text)], [this.chooseButton("primary")]);
  }

  invite() {
    const bundle = button(say("app.get_bundle"), () => this.attempt(() => this.prepare(null)));
    this.show([paragraph(say("app.plug_in"))], [bundle, this.chooseButton("primary")]);
  }

  async begin() {
    if (!window.showDirectoryPicker) return this.prepare(null);
    const known = await takeFromShelf("board");
    const isUsable = known && (await known.requestPermission({ mode: "readwrite" }).catch(() => "")) === "granted";
    if (isUsable && (await new Drive(known).isBoard().catch(() => false))) return this.prepare(new Drive(known));
    this.invite();
  }

  async planFor(drive) {
    const files = drive && Object.entries(await drive.files()).map(([path, bytes]) => [path, toBase64(bytes)]);
    return python.ask("plan", { ...this.request, drive: files && Object.fromEntries(files) }, EXTRAS);
  }

  /** With no drive, it prepares the bundle. */
  async prepare(drive) {
    this.writing = null;
    this.show([element("p", { class: "busy", role: "status" }, say("app.preparing"))]);
    if (drive && !(await drive.isBoard())) return this.refuse(say("app.not_a_board"));
    const plan = await this.planFor(drive);
    if (plan.refusal) return this.refuse(plan.refusal);
    if (!this.dialog.open) return;
    const tried = await python.run("board_check", { ...this.request, stack_bytes: plan.stackBytes }).catch((halt) => ({ warnings: [haltText(halt)] }));
    const warnings = [...new Set([...plan.warnings, ...(tried.warnings ?? [tried.refusal])])];
    const warned = warnings.length ? [element("h3", {}, say("app.board_warnings")), list(warnings, "problems")] : [];
    if (!drive) return this.offerBundle(plan, warned);
    await putOnShelf("board", drive.root);
    const count = plan.steps.length;
    const send = count ? button(say("app.send_now"), () => this.attempt(() => this.send(drive)), "primary") : closing(say("app.close"), undefined, "primary");
    this.show([paragraph(say(count ? "app.ready_to_send" : "app.up_to_date", { board: plan.board, count })), ...warned], [this.chooseButton(), send]);
  }

  offerBundle({ bundle }, warned) {
    const why = !window.showDirectoryPicker && paragraph(say("app.no_picker"));
    const save = button(say("app.download_now"), () => download("karel-board.zip", fromBase64(bundle)), "primary");
    this.show([why, paragraph(say("app.bundle_help")), ...warned], [save]);
  }

  async send(drive) {
    const bar = element("progress", { "aria-label": say("app.sending") });
    this.show([element("p", { role: "status" }, say("app.sending")), bar]);
    // Planned afresh: while the pupil read the warnings, another board may have been plugged in.
    const plan = await this.planFor(drive);
    if (plan.refusal) return this.refuse(plan.refusal);
    this.owesEnding = true;
    Object.assign(bar, { max: plan.steps.length, value: 0 });
    for (const step of plan.steps) {
      this.writing = step.name;
      await drive.perform(step);
      bar.value++;
    }
    this.writing = null;
    const renamed = plan.steps.filter(({ kind }) => kind === "rename").map(({ name, new_name: to }) => say("app.renamed", { name, to }));
    const done = element("p", { class: "halt good", role: "status" }, say("app.sent"));
    this.show([done, list([...plan.notes, ...renamed]), paragraph(say("app.before_unplugging"))], [closing(say("app.close"), undefined, "primary")]);
  }
}

export function sendToBoard(workspace) {
  const sending = new Sending(workspace);
  return sending.attempt(() => sending.begin());
}
