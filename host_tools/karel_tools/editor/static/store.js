// The draft, its history, and who must hear of a change. drafts.py describes the draft.

const MOST_STEPS = 300;

class Store {
  number = 0;
  past = [];
  future = [];
  listeners = [];

  open(draft) {
    this.draft = draft;
    this.text = this.savedText = JSON.stringify(draft);
  }

  get world() {
    return this.draft.worlds[this.number];
  }

  get unsaved() {
    return this.text !== this.savedText;
  }

  /** Changes in a row with the same `group`, as in one drag or one field, undo as one step. */
  change(edit, group = null) {
    const before = this.snapshot();
    edit(this.draft);
    this.text = JSON.stringify(this.draft);
    if (this.text !== before.text) {
      if (!group || group !== this.group) this.past = [...this.past.slice(-MOST_STEPS), before];
      this.group = group;
      this.future = [];
    }
    this.notify();
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.snapshot());
    Object.assign(this, from.pop(), { group: null });
    this.draft = JSON.parse(this.text);
    this.notify();
  }

  snapshot() {
    return { text: this.text, number: this.number };
  }

  show(number) {
    this.number = Math.min(number, this.draft.worlds.length - 1);
    this.group = null;
    this.notify();
  }

  listen(listener) {
    this.listeners.push(listener);
  }

  notify() {
    for (const listener of this.listeners) listener();
  }
}

export const store = new Store();
