// Runs a plan from machines.py on the 32-bit MicroPython. Usage: node wasm.mjs PACKAGE PLAN.json
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

const [packageFolder, planFile] = process.argv.slice(2);
const plan = JSON.parse(fs.readFileSync(planFile, "utf8"));
const entry = pathToFileURL(path.join(packageFolder, "micropython.mjs"));
const { loadMicroPython } = await import(entry);
const machine = await loadMicroPython({ pystack: plan.pystack, heapsize: 64 << 20 });

function copyIn(from, to) {
  machine.FS.mkdirTree(to);
  for (const item of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [path.join(from, item.name), path.posix.join(to, item.name)];
    if (item.isDirectory()) copyIn(source, target);
    else machine.FS.writeFile(target, fs.readFileSync(source));
  }
}

copyIn(plan.drive, "/");
copyIn(plan.rig, "/.rig");
for (const step of plan.steps) {
  try {
    machine.runPython(step);
  } catch (error) {
    if (error.name !== "PythonError") throw error;
    if (!["Unplugged", "SystemExit"].includes(error.type)) console.log(error.message.trimEnd());
  }
  // This machine collects only between calls.
  machine.runPython("__import__('gc').collect()");
  machine.runPython("pass");
}
