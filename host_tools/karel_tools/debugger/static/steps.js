// One world's recording, and what was true at any step. The tables are described in recorder.py.

export const ANSWER = { CONDITION: 0, SENSOR: 1, RETURN: 2 };

function rows(flat, ...names) {
  return Array.from({ length: flat.length / names.length }, (_, row) => {
    const fields = {};
    names.forEach((name, column) => (fields[name] = flat[row * names.length + column]));
    return fields;
  });
}

/** How many of the items, which are in order of `key`, have a key of at most `limit`. */
export function countUpTo(items, key, limit) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle][key] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export async function loadSteps(packed) {
  const bytes = Uint8Array.from(atob(packed), (sign) => sign.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Steps(await new Response(stream).json());
}

/** Position p is just before step p runs. Position `end` is after the last. */
class Steps {
  constructor(tables) {
    const { texts, cards, writes } = tables;
    Object.assign(this, { texts, cards, writes });
    this.steps = rows(tables.steps, "statement", "call", "entries", "writes");
    this.answers = rows(tables.answers, "step", "kind", "statement", "question", "value");
    this.calls = rows(tables.calls, "caller", "name", "statement");
    this.states = rows(tables.states, "at", "direction", "bag", "actions", "beepers", "paint", "marked", "wrong");
    this.end = this.steps.length;
    for (const call of this.calls) call.depth = call.caller < 0 ? 0 : this.calls[call.caller].depth + 1;
    for (const change of rows(tables.changes, "step", "call", "name", "value")) {
      const variables = (this.calls[change.call].variables ??= new Map());
      if (!variables.has(change.name)) variables.set(change.name, []);
      variables.get(change.name).push(change);
    }
  }

  cardAt(position) {
    return position < this.end ? this.cards[this.steps[position].statement] : -1;
  }

  depthAt(position) {
    return position < this.end ? this.calls[this.steps[position].call].depth : -1;
  }

  /** The first position after this one that passes the test, or the end. */
  seek(position, test) {
    let found = position + 1;
    while (found < this.end && !test(found)) found += 1;
    return Math.min(found, this.end);
  }

  /** What was asked and answered on the way to this position. */
  answersAt(position) {
    const [from, to] = [position - 1, position].map((step) => countUpTo(this.answers, "step", step));
    return this.answers.slice(from, to).map(({ kind, statement, question, value }) => ({
      kind,
      card: this.cards[statement] ?? -1,
      question: this.texts[question],
      value: this.texts[value],
    }));
  }

  /** The calls under way at a step, innermost first, each with the card that it has reached. */
  stackAt(step) {
    const stack = [];
    let { call, statement } = this.steps[step] ?? { call: -1 };
    while (call >= 0) {
      stack.push({ call, name: this.texts[this.calls[call].name], card: this.cards[statement] });
      ({ caller: call, statement } = this.calls[call]);
    }
    return stack;
  }

  variablesOf(call, position) {
    return [...(this.calls[call].variables ?? [])]
      .map(([, history]) => history[countUpTo(history, "step", position) - 1])
      .filter((change) => change?.value >= 0)
      .map(({ name, value, step }) => ({ name: this.texts[name], value: this.texts[value], isNew: step === position }));
  }

  outputAt(position) {
    return this.writes.slice(0, this.steps[position].writes).join("");
  }

  /** The position of the step during which a trace entry was made. */
  stepOfEntry(entry) {
    return Math.max(0, countUpTo(this.steps, "entries", entry) - 1);
  }
}
