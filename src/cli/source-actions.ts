import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { InboxError } from "../inbox/error.ts";
import { oneLine, plural } from "../inbox/text.ts";
import { durationOf, projectName } from "../inbox/view.ts";
import { clip } from "../inbox/width.ts";
import { hasCode } from "../local/disk.ts";
import { addSource, baseUrlFor, listSources, removeSource } from "../sources/accounts.ts";
import type { Hub } from "../sources/hub.ts";
import { SOURCE_LABELS, type SourceName } from "../sources/model.ts";
import { SOURCES } from "../sources/registry.ts";
import { type SyncReport, sync } from "../sources/sync.ts";
import { NO_SOURCES, standingOf } from "../sources/view.ts";
import { fail, print, printJson } from "./output.ts";
import { readSecret } from "./prompt.ts";

/** gh is asked for the token of the host that it will go to, and no other. */
async function tokenFromGh(name: SourceName, baseUrl: string): Promise<string> {
  if (name !== "github") throw new InboxError("invalid", "gh has a token for GitHub alone. Leave --gh out.");
  const host = new URL(baseUrl).hostname.replace(/^api\./, "");
  try {
    return (await promisify(execFile)("gh", ["auth", "token", "--hostname", host])).stdout;
  } catch (error) {
    const cause = hasCode(error, "ENOENT")
      ? "gh is not installed. Install it"
      : `gh has no token for ${host}. Run gh auth login`;
    throw new InboxError("unavailable", `${cause}, or leave --gh out and type a token.`);
  }
}

export async function add(hub: Hub, name: SourceName, options: { gh?: boolean; baseUrl?: string; reaction?: string }) {
  const label = SOURCE_LABELS[name];
  const baseUrl = await baseUrlFor(hub, name, options.baseUrl);
  if (process.stdin.isTTY && !options.gh)
    process.stderr.write(`${SOURCES[name].tokenHelp}\nIt goes only to ${baseUrl}\n`);
  const token = options.gh ? await tokenFromGh(name, baseUrl) : await readSecret(`${label} token`);
  const account = await addSource(hub, name, { token, baseUrl, reaction: options.reaction });
  print(`Connected ${label} as ${account.name}.`);
  if (account.reaction) print(`Mentions come in, and messages that you give :${account.reaction}:.`);
  print("Fetch what is waiting: agent-inbox source sync");
}

export async function list(hub: Hub, { json }: { json?: boolean }): Promise<void> {
  const statuses = await listSources(hub);
  if (json) return printJson(statuses);
  if (statuses.length === 0) print(NO_SOURCES);
  for (const status of statuses) {
    print(standingOf(status, Date.now()).join(" · "));
    if (status.error) print(`  ${oneLine(status.error)}`);
  }
}

export async function remove(hub: Hub, name: SourceName, force?: boolean): Promise<void> {
  await removeSource(hub, name, { force });
  print(`Removed ${SOURCE_LABELS[name]}. The token itself works until you revoke it there.`);
}

function summaryOf({ source, changed, sent, queued, restingMs, error }: SyncReport): string {
  const rest = restingMs && `asks not to be polled for another ${durationOf(restingMs)}`;
  const parts = [
    changed > 0 ? `${changed} new or changed` : error ? "failed" : rest || "nothing new",
    sent > 0 && `${plural(sent, "action")} sent`,
    queued > 0 && `${plural(queued, "action")} still queued`,
  ];
  return `${SOURCE_LABELS[source]}: ${parts.filter(Boolean).join(", ")}`;
}

/** One line on a terminal, drawn over itself. */
function progressLine() {
  const { stderr } = process;
  const counts = new Map<SourceName, string>();
  const draw = (text: string) => stderr.isTTY && stderr.write(`\r\x1b[K${clip(text, (stderr.columns || 80) - 1)}`);
  draw("Syncing…");
  return {
    update({ source, read, sent }: SyncReport) {
      counts.set(source, `${SOURCE_LABELS[source]} ${read} read${sent > 0 ? `, ${sent} sent` : ""}`);
      draw(`Syncing… ${[...counts.values()].join(" · ")}`);
    },
    clear: () => draw(""),
  };
}

export async function syncAll(hub: Hub, source: SourceName | undefined, { json }: { json?: boolean }): Promise<void> {
  const progress = progressLine();
  const reports = await sync(hub, { source, onProgress: progress.update }).finally(progress.clear);
  if (reports.length === 0) throw new InboxError("not-found", NO_SOURCES);
  if (json) printJson(reports);
  for (const report of json ? [] : reports) {
    print(summaryOf(report));
    for (const { project, n, status, words } of report.closed)
      print(`  ${projectName(project)} ${n} is ${status}: ${words}`);
  }
  for (const { error } of reports) if (error) fail(error);
}
