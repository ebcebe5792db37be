// What the server put in the page, the way to ask it for more, and finding it again after a stop.

import { byId, pageData } from "../shared/dom.js";
import { Texts } from "../shared/texts.js";

const RETRY_MS = 1000;

export const setup = pageData();
export const texts = new Texts(setup.catalogue);
export const say = (key, values) => texts.say(`editor.${key}`, values);

/** Tells of a "stop" and of a "return". */
export const server = Object.assign(new EventTarget(), { stopped: false });

/** Null if nothing listens there, or a run that does not know this page's token. */
async function post(route, request) {
  try {
    const headers = { "Content-Type": "application/json" };
    const body = request && JSON.stringify({ ...request, place: setup.place });
    const response = await fetch(`/${route}${location.search}`, { method: "POST", headers, body });
    return response.status === 403 ? null : await response.json();
  } catch {
    return null;
  }
}

/** A later run on the same file swaps this page's token for its own. */
async function rejoin() {
  const answer = await post("rejoin");
  if (answer) history.replaceState(null, "", `?token=${answer.token}`);
  return Boolean(answer);
}

function setStopped(stopped) {
  if (stopped === server.stopped) return;
  server.stopped = stopped;
  byId("stopped").hidden = !stopped;
  server.dispatchEvent(new Event(stopped ? "stop" : "return"));
  if (stopped) lookForServer();
}

async function lookForServer() {
  while (server.stopped) {
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
    if (server.stopped && (await rejoin())) setStopped(false);
  }
}

/** The server's answer. It has `refused`, a list of lines for a notice, if the job was not done. */
export async function ask(route, request = {}) {
  const answer = (await post(route, request)) ?? ((await rejoin()) ? await post(route, request) : null);
  setStopped(!answer);
  return answer ?? { stopped: true, refused: [() => say("waiting")] };
}
