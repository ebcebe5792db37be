// @ts-check
// The way to ask the server of `karel edit`, and to find it again after a stop.

import { say } from "./context.js";

const RETRY_MS = 1000;

/** Fires "stop" and "return". */
export class ServerLink extends EventTarget {
  stopped = false;

  /** @param {string} place the path of the file that this page edits */
  constructor(place) {
    super();
    this.place = place;
  }

  /** @param {string} job @param {object} request @returns {Promise<any>} */
  async ask(job, request = {}) {
    let answer = await this.#post(job, request);
    if (!answer && (await this.#rejoin())) answer = await this.#post(job, request);
    this.#setStopped(!answer);
    return answer ?? { refused: [() => say("waiting")] };
  }

  /**
   * Null if nothing listens there, or a run that does not know this page's token.
   * @param {string} job
   * @param {object} [request]
   */
  async #post(job, request) {
    try {
      const headers = { "Content-Type": "application/json" };
      const body = request && JSON.stringify({ ...request, place: this.place });
      const response = await fetch(`/${job}${location.search}`, { method: "POST", headers, body });
      return response.status === 403 ? null : await response.json();
    } catch {
      return null;
    }
  }

  /** A later run on the same file swaps this page's token for its own. */
  async #rejoin() {
    const answer = await this.#post("rejoin");
    if (answer) history.replaceState(null, "", `?token=${answer.token}`);
    return Boolean(answer);
  }

  /** @param {boolean} stopped */
  #setStopped(stopped) {
    if (stopped === this.stopped) return;
    this.stopped = stopped;
    this.dispatchEvent(new Event(stopped ? "stop" : "return"));
    if (stopped) this.#lookForServer();
  }

  async #lookForServer() {
    while (this.stopped) {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      if (this.stopped && (await this.#rejoin())) this.#setStopped(false);
    }
  }
}
