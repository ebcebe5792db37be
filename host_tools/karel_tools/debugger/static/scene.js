// The world at any position, put together from the states that the engine recorded.

export class Scene {
  /** `json` is the page's scene for one world. */
  constructor(json, steps, actionsAtEnd) {
    Object.assign(this, json, { steps, actionsAtEnd });
  }

  /** `{world, wrong, actions}`, where `wrong` has the corners that differ from the goal. */
  at(position) {
    if (position >= this.steps.end) return { world: this.end, wrong: this.wrongAtEnd, actions: this.actionsAtEnd };
    const states = this.steps.states.slice(0, this.steps.steps[position].entries);
    const lastByCorner = new Map();
    for (const state of states) lastByCorner.set(state.at, state);
    const { at, direction, bag, actions = 0 } = states.at(-1) ?? this.start;
    const world = { ...this.start, at, direction, bag, trail: [] };
    [world.beepers, world.paint] = [{ ...world.beepers }, { ...world.paint }];
    const wrong = new Set(this.wrongAtStart);
    for (const [corner, state] of lastByCorner) {
      for (const layer of ["beepers", "paint"]) {
        if (state[layer]) world[layer][corner] = state[layer];
        else delete world[layer][corner];
      }
      if (state.marked) world.trail.push(corner);
      if (state.wrong) wrong.add(corner);
      else wrong.delete(corner);
    }
    return { world, wrong: [...wrong], actions };
  }

  /** The positions of the steps that changed a corner's beepers, paint or mark. */
  changesOf(corner) {
    const { steps } = this;
    const look = ({ beepers, paint, marked }) => `${beepers} ${paint} ${marked}`;
    const lookIn = (world) =>
      look({ beepers: world.beepers[corner] ?? 0, paint: world.paint[corner] ?? 0, marked: +world.trail.includes(corner) });
    const found = new Set();
    let before = lookIn(this.start);
    steps.states.forEach((state, entry) => {
      if (state.at !== corner || look(state) === before) return;
      before = look(state);
      found.add(steps.stepOfEntry(entry));
    });
    return [...found];
  }
}
