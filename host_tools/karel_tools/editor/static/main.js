// Starts the editor's page.

import { byId } from "../../web/dom.js";
import { startPreview, startProblems } from "./feedback.js";
import { refreshFields } from "./fields.js";
import { readFile, startHeader } from "./file.js";
import { followKeys, followShortcuts } from "./keyboard.js";
import { Pane } from "./pane.js";
import { followPointer } from "./pointer.js";
import { startRecording } from "./record.js";
import { startRulesForm } from "./rules_form.js";
import { texts } from "./setup.js";
import { store } from "./store.js";
import { startToolbox } from "./tools.js";
import { startWordingForm } from "./wording_form.js";
import { startWorldForm } from "./world_form.js";

function start(draft) {
  store.open(draft);
  startHeader();
  startToolbox();
  startWorldForm();
  startWordingForm();
  startRulesForm();
  store.listen(refreshFields);
  const panes = [new Pane("start"), new Pane("goal")];
  panes.forEach(followPointer);
  panes.forEach(followKeys);
  followShortcuts();
  startProblems(panes);
  startPreview();
  startRecording();
  texts.offerLanguages(byId("language"), () => store.notify());
  for (const part of document.querySelectorAll("header, main")) part.hidden = false;
  store.notify();
}

const draft = await readFile();
if (draft) start(draft);
