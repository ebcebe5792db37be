"""Sending to a board, with the browser's private folder standing in for CIRCUITPY."""

import base64
import zipfile

import pytest

from tests.accessibility import assert_accessible
from tests.making import CHAPTER_1, program, puzzle, save
from tests.micropython import machines

pytestmark = pytest.mark.xdist_group("app")

BOOT_OUT = "Adafruit CircuitPython {} on 2025-01-01; Adafruit PyPortal with samd51j20\r\n"
OLD_CODE = "print('the last class left this')\n"

PLUG_IN = """async (files) => {
    const store = await navigator.storage.getDirectory();
    await store.removeEntry("drive", {recursive: true}).catch(() => {});
    await new Promise((done) => (indexedDB.open("karel").onsuccess = ({target: {result}}) => {
        const shelf = result.transaction("shelf", "readwrite").objectStore("shelf");
        shelf.delete("board").onsuccess = done;
    }));
    window.drive = await store.getDirectoryHandle("drive", {create: true});
    for (const [path, text] of Object.entries(files)) {
        let folder = drive;
        const names = path.split("/");
        for (const name of names.slice(0, -1)) {
            folder = await folder.getDirectoryHandle(name, {create: true});
        }
        const file = await folder.getFileHandle(names.at(-1), {create: true});
        await new Blob([text]).stream().pipeTo(await file.createWritable());
    }
    window.showDirectoryPicker = async () => drive;
    window.createWritable ??= FileSystemFileHandle.prototype.createWritable;
    Object.assign(window, {written: [], failsAt: null});
    FileSystemFileHandle.prototype.createWritable = function () {
        if (written.length === failsAt) throw new DOMException("gone", "NotFoundError");
        written.push(this.name);
        return createWritable.call(this);
    };
}"""
READ = """async function read(folder, path = "") {
    const files = {};
    for await (const [name, entry] of (folder ?? drive).entries()) {
        if (entry.kind === "directory") Object.assign(files, await read(entry, `${path}${name}/`));
        else files[path + name] = (await (await entry.getFile()).bytes()).toBase64();
    }
    return files;
}"""


@pytest.fixture
def sender(pupil):
    pupil.go("karel_ch01").paste(program(CHAPTER_1))
    pupil.until("karel.python.state === 'ready'")
    return pupil


def plug_in(pupil, version="10.0.3", **files):
    pupil.page.evaluate(PLUG_IN, {"boot_out.txt": BOOT_OUT.format(version), **files})


def settled(pupil):
    pupil.page.wait_for_selector("dialog .dialog-foot button")
    return pupil.page.inner_text("dialog")


def choose(pupil):
    pupil.press("Send to board")
    settled(pupil)
    pupil.press("Choose the drive")
    return settled(pupil)


def send(pupil):
    pupil.press("Send")
    return settled(pupil)


def copy_of_drive(pupil, folder):
    for name, content in pupil.page.evaluate(READ).items():
        save(folder / name, base64.b64decode(content))
    return folder


def test_the_board_boots_what_was_sent_and_keeps_its_old_program(sender, tmp_path):
    # A version for which the library goes as source, which MicroPython can read too.
    plug_in(sender, "9.0.5", **{"code.py": OLD_CODE, "karel/old.py": "# Adafruit's"})
    assert "Adafruit PyPortal is ready" in choose(sender)
    assert_accessible(sender.page)
    assert "karel_backups/1" in send(sender)
    assert sender.page.evaluate("written.at(-1)") == "code.py"
    drive = copy_of_drive(sender, tmp_path)
    assert (drive / "karel_backups/1/code.py").read_text() == OLD_CODE
    assert (drive / "karel_old/old.py").is_file()
    assert not (drive / "karel").exists()
    assert "Solved!" in machines.native().boot(drive).output

    sender.press("Close")
    sender.paste(program("move()"))
    sender.page.evaluate("written.length = 0")
    sender.press("Send to board")
    settled(sender)
    send(sender)
    assert sender.page.evaluate("written") == ["code.py", "karel_manifest.json", "code.py"]
    kept = copy_of_drive(sender, tmp_path / "later") / "karel_backups/2/code.py"
    assert kept.read_text() == program(CHAPTER_1)


def test_a_pulled_cable_leaves_the_old_program_and_a_second_try_finishes(sender, tmp_path, invoke):
    plug_in(sender, **{"code.py": OLD_CODE})
    sender.page.evaluate("failsAt = 9")
    choose(sender)
    assert "Check the cable" in send(sender)
    assert (copy_of_drive(sender, tmp_path / "cut") / "code.py").read_text() == OLD_CODE
    sender.page.evaluate("failsAt = null")
    sender.press("Choose the drive")
    settled(sender)
    assert "Sent!" in send(sender)
    drive = copy_of_drive(sender, tmp_path / "whole")
    assert list(drive.glob("lib/karel/*.mpy"))
    same = save(tmp_path / "code.py", program(CHAPTER_1))
    assert "is up to date" in invoke("deploy", same, "--drive", drive).stdout


def test_a_program_put_on_the_board_while_the_dialog_waits_is_kept_too(sender, tmp_path):
    plug_in(sender)
    choose(sender)
    write = """async (text) => new Blob([text]).stream().pipeTo(
        await (await drive.getFileHandle("code.py", {create: true})).createWritable())"""
    sender.page.evaluate(write, OLD_CODE)
    sender.press("Send")
    sender.page.keyboard.press("Escape")
    sender.page.get_by_text("Sent!").wait_for()
    assert (copy_of_drive(sender, tmp_path) / "karel_backups/1/code.py").read_text() == OLD_CODE


def test_it_warns_as_check_does_and_refuses_what_is_no_board(sender):
    sender.paste(program("import statistics\nmove()"))
    plug_in(sender)
    assert "statistics" in choose(sender)
    sender.page.evaluate("drive.removeEntry('boot_out.txt')")
    sender.press("Choose the drive")
    assert "not a board" in settled(sender)
    plug_in(sender, "8.2.0")
    sender.press("Choose the drive")
    assert "needs 9 or newer" in settled(sender)
    assert sender.page.evaluate("written") == []


def test_with_no_folder_picker_it_offers_the_bundle(sender, tmp_path):
    hidden = puzzle(">......", "......>", hidden=True)
    sender.open_files(save(tmp_path / "own.json", puzzle(">.", ".>", more_worlds=[hidden])))
    sender.page.evaluate("window.showDirectoryPicker = undefined")
    sender.press("Send to board")
    assert "cannot write to a board" in settled(sender)
    path = sender.download(tmp_path, "Download")
    with zipfile.ZipFile(path) as bundle:
        assert bundle.read("code.py").decode() == sender.program
        assert b"more_worlds" not in bundle.read("own.json")
        assert "lib/karel/__init__.mpy" in bundle.namelist()
    sender.page.keyboard.press("Escape")
    sender.choose_files(path)
    said = sender.page.locator("dialog[open] li").all_inner_texts()
    assert said == ["You have “own” already."], "neither the course nor its starters are work"
