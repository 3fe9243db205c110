/**
 * Makes the function that runs one whole turn in a host: the model makes `calls`, and it resolves with the turn's first
 * request. `busy` is what the host shows while it works.
 */
export function createTurnRunner({ terminal, model, enter, busy, turns = 0 }) {
  return async (...calls) => {
    const id = ++turns;
    model.script(...calls, `Finished turn ${id}.`);
    await enter(`Start turn ${id}.`);
    await terminal.shows(`Finished turn ${id}.`);
    await terminal.hides(busy);
    return model.hears(`Start turn ${id}.`);
  };
}
