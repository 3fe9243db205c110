import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { isatty } from "node:tty";
import type { Command } from "commander";
import type { Actor } from "../inbox/actor.ts";
import { InboxError } from "../inbox/error.ts";
import type { Caller, LiveStore } from "../inbox/store.ts";
import { oneLine, shellQuoted } from "../inbox/text.ts";
import { projectName } from "../inbox/view/names.ts";
import { markedAgent } from "../local/marker.ts";
import { locateFolder, onThisMachine, openStore } from "../local/store.ts";

export interface LiveCaller extends Caller {
  store: LiveStore;
}

/** Under an agent's marker the actor is that agent. The person is someone at a terminal; all else is a script. */
export const commandLineActor = (): Actor => markedAgent() ?? { role: isatty(0) || isatty(1) ? "person" : "script" };

export function requirePerson(deed: string): void {
  if (commandLineActor().role === "person") return;
  throw new InboxError("forbidden", `Only the user can ${deed}. Run this in a terminal of your own.`);
}

/** Whether the person is at a terminal that can draw the full-screen inbox. */
export const hasScreen = (): boolean => isatty(0) && isatty(1) && process.env.TERM !== "dumb" && !markedAgent();

/** `--project`, with the `~` that a shell leaves alone in `--project=~/shop`. */
export const projectOption = (command: Command): string | undefined =>
  command.optsWithGlobals<{ project?: string }>().project?.replace(/^~(?=$|[\\/])/, homedir);

export async function callerOf(command: Command): Promise<LiveCaller> {
  const folder = onThisMachine(projectOption(command) ?? ".");
  const stats = statSync(folder, { throwIfNoEntry: false });
  const refusal = new InboxError(
    "invalid",
    `There is no folder ${oneLine(folder)}. Give --project the project's folder, or for a removed worktree its repository's.`,
  );
  if (stats && !stats.isDirectory()) throw refusal;

  const store = openStore();
  // A remote agent's list has a name, and no folder.
  const isName = !stats && !isAbsolute(folder);
  const known = isName ? (await store.projects()).map(({ project }) => project) : [];
  const named = known.find(({ path }) => path === folder);
  if (named) return { store, project: named, actor: commandLineActor() };
  // Lists show a project by its last part alone. That is not taken for it, since several may share it.
  const meant = known.filter(({ path }) => projectName(path) === folder);
  if (meant.length > 0) {
    const ways = meant.map(({ path }) => `--project ${shellQuoted(oneLine(path))}`).join(" or ");
    throw new InboxError(
      "invalid",
      `There is no folder ${oneLine(folder)} here. For the project of that name, give ${ways}`,
    );
  }

  const { project, place } = await locateFolder(folder);
  // A folder that has been moved or deleted still opens the list that it left behind.
  if (!stats && (project.path !== place.checkout || place.branch || !existsSync(store.locationOf(project))))
    throw refusal;
  return { store, project, actor: { ...commandLineActor(), ...place } };
}
