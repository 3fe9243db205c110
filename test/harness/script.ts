import { until } from "./until.ts";

/** What a test holds of a scripted model, whichever API it speaks. */
export const handleOn = (url, requests, replies) => ({
  url,
  /** Every request so far: `all` is the whole conversation, `news` what followed the model's last reply. */
  requests,
  script: (...next) => replies.push(...next),
  hears: (words) =>
    until(
      () => requests.find((request) => request.news.includes(words)),
      () => `the model to hear ${words}. It last heard:\n${requests.at(-1)?.news}`,
    ),
});

/** Turns are numbered for each model, because several terminals may share one. */
const turnsTaken = new WeakMap();

/** Takes turns in a host on `terminal`, whose prompt `enter` fills in and sends. */
export function turnsIn(terminal, model, enter) {
  /** Runs one whole turn in which the model makes `calls`, and resolves with the turn's first request. */
  async function turn(...calls) {
    const id = (turnsTaken.get(model) ?? 0) + 1;
    turnsTaken.set(model, id);
    model.script(...calls, `Finished turn ${id}.`);
    await enter(`Start turn ${id}.`);
    await terminal.shows(`Finished turn ${id}.`);
    await terminal.hides("esc to interrupt");
    return model.hears(`Start turn ${id}.`);
  }
  return { enter, turn, flag: (input) => turn({ tool: "flag_for_user", input }) };
}
