// "Record goal": the shown world's goal becomes the state that the solution ends in.

import { byId } from "../../web/dom.js";
import { showNotice } from "./notice.js";
import { ask, translations } from "./setup.js";
import { store } from "./store.js";

async function record() {
  const button = byId("record");
  if (button.ariaBusy === "true") return;
  const { text, number, draft } = store;
  button.ariaBusy = "true";
  const answer = await ask("record", { draft, number });
  button.ariaBusy = "false";
  if (answer.refused) showNotice("bad", answer.refused);
  else if (store.text !== text) showNotice("warn", [translations("record_stale")]);
  else {
    store.change(({ worlds }) => (worlds[number].goal = answer.goal));
    showNotice("good", answer.notices);
  }
}

export function startRecording() {
  byId("record").addEventListener("click", record);
}
