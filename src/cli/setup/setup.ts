import { existsSync } from "node:fs";
import { isatty } from "node:tty";
import { structuredPatch } from "diff";
import { InboxError } from "../../inbox/error.ts";
import { printable } from "../../inbox/text.ts";
import type { Installation } from "../../local/installation.ts";
import { fail, print } from "../output.ts";
import { confirm } from "../prompt.ts";
import { applyEdit, type Edit, planAdding, planRemoving } from "./config-file.ts";
import { type Host, hostNamed, hostsFor } from "./hosts.ts";
import { launchOf, requireLasting } from "./launch.ts";
import { pluginsIn } from "./plugins.ts";

export interface SetupOptions {
  remove?: boolean;
  yes?: boolean;
  dryRun?: boolean;
}

/** With no lines of context: the neighbours are often other servers' keys. */
function describe({ file, before, after }: Edit): string {
  const { hunks } = structuredPatch(file, file, before ?? "", after ?? "", "", "", { context: 0 });
  const lines = hunks.flatMap((hunk) => [`@ line ${hunk.newStart}`, ...hunk.lines.filter((line) => line[0] !== "\\")]);
  const verb = before === undefined ? "Create" : after === undefined ? "Delete" : "Change";
  return [`${verb} ${file}`, ...lines].map((line) => printable(line.replace(/\r$/, ""))).join("\n  ");
}

/** Resolves with whether a change was shown and then held back for want of a terminal to ask on. */
async function setUp(host: Host, { remove, yes, dryRun }: SetupOptions): Promise<boolean> {
  const plan = (): Edit[] => host.configs.map(remove ? planRemoving : planAdding);
  const edits = plan().filter(({ before, after }) => before !== after);
  if (edits.length === 0) print(`${host.title}: ${remove ? "nothing to remove" : "already set up"}.`);
  else print(`${host.title}:\n${edits.map(describe).join("\n")}`);
  if (edits.length === 0 || dryRun) return false;
  if (!yes && !(isatty(0) && isatty(1))) return true;
  if (yes || (await confirm(remove ? `Remove it from ${host.title}?` : `Set up ${host.title}?`))) {
    // Planned afresh, because a running host may have written to its files while the question stood.
    for (const edit of plan()) await applyEdit(edit);
    print(remove ? `Removed from ${host.title}.` : `${host.title} is set up. ${host.next}`);
  } else print(`${host.title} was left as it is.`);
  return false;
}

export async function setup(installation: Installation, names: string[], options: SetupOptions): Promise<void> {
  const known = hostsFor(launchOf(installation));
  const hosts =
    names.length > 0 ? names.map((name) => hostNamed(known, name)) : known.filter(({ folder }) => existsSync(folder));
  if (hosts.length === 0) {
    throw new InboxError("not-found", `Found no host here. Name one: ${known.map(({ name }) => name).join(", ")}.`);
  }
  if (!options.remove) requireLasting(installation);

  let isHeldBack = false;
  for (const host of hosts) {
    try {
      const hasPlugin = !options.remove && pluginsIn(host.name).some(({ isOriginal }) => !isOriginal);
      if (hasPlugin && names.length === 0) {
        print(`${host.title}: has the plugin, and needs nothing more.`);
        continue;
      }
      if (hasPlugin) print(`${host.title} has the plugin too. Keep only one of the two, or every tool is there twice.`);
      if (await setUp(host, options)) isHeldBack = true;
    } catch (error) {
      fail(error);
    }
  }
  if (isHeldBack) fail("Nothing was changed, because there is no terminal to ask on. Add --yes to make this change.");
  else if (options.dryRun) print("Nothing was changed (--dry-run).");
}
