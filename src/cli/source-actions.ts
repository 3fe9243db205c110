import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Storage } from "../database/database.ts";
import { InboxError } from "../inbox/error.ts";
import { LOCAL_TEAM } from "../inbox/team.ts";
import { oneLine, plural } from "../inbox/text.ts";
import { projectName } from "../inbox/view/names.ts";
import { clip } from "../inbox/view/width.ts";
import { hasCode } from "../local/disk.ts";
import { addSource, baseUrlFor, listSources, removeSource } from "../sources/accounts.ts";
import type { SourcesContext } from "../sources/context.ts";
import { dismissFailures } from "../sources/failures.ts";
import { SOURCE_LABELS, type SourceName } from "../sources/model.ts";
import { SOURCES } from "../sources/registry.ts";
import { type SyncReport, sync } from "../sources/sync.ts";
import { startSyncer } from "../sources/syncer.ts";
import { NO_SOURCES, noticesOf, statusFactsOf, summaryOf } from "../sources/view.ts";
import { fail, print, printJson } from "./output.ts";
import { readSecret } from "./prompt.ts";

/** What each `agent-inbox source` command does. */

/** Asks gh for its token for the base URL's host, and for no other. */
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

export async function add(
  context: SourcesContext,
  name: SourceName,
  options: { gh?: boolean; baseUrl?: string; reaction?: string },
) {
  const label = SOURCE_LABELS[name];
  const baseUrl = await baseUrlFor(context, name, options.baseUrl);
  if (process.stdin.isTTY && !options.gh)
    process.stderr.write(`${SOURCES[name].tokenHelp}\nIt goes only to ${baseUrl}\n`);
  const token = options.gh ? await tokenFromGh(name, baseUrl) : await readSecret(`${label} token`);
  const account = await addSource(context, name, { token, baseUrl, reaction: options.reaction });
  print(`Connected ${label} as ${account.name}.`);
  if (account.reaction) print(`Mentions come in, and messages that you give :${account.reaction}:.`);
  if (context.team !== LOCAL_TEAM) return print("The team's server syncs it from now on.");
  print("Fetch what is waiting: agent-inbox source sync");
  print("It syncs every minute while agent-inbox, agent-inbox serve or agent-inbox source watch is running.");
}

export async function list(context: SourcesContext, { json }: { json?: boolean }): Promise<void> {
  const statuses = await listSources(context);
  if (json) return printJson(statuses);
  if (statuses.length === 0) print(NO_SOURCES);
  const team = context.team === LOCAL_TEAM ? "" : ` --team ${context.team}`;
  for (const status of statuses) {
    print(statusFactsOf(status, Date.now()).join(" · "));
    for (const { text } of noticesOf(status)) print(`  ${oneLine(text)}`);
    if (status.failures.length > 0)
      print(`  To clear what was refused: agent-inbox source dismiss ${status.source}${team}`);
  }
}

export async function dismiss(context: SourcesContext, source: SourceName | undefined): Promise<void> {
  const count = await dismissFailures(context, { source });
  print(count > 0 ? `Dismissed ${plural(count, "failure")}.` : "There is no failure to dismiss.");
}

export async function remove(context: SourcesContext, name: SourceName, force?: boolean): Promise<void> {
  await removeSource(context, name, { force });
  print(`Removed ${SOURCE_LABELS[name]}. The token itself works until you revoke it there.`);
}

/** Shows a sync's progress on one line of a terminal. */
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

function printReport(report: SyncReport): void {
  print(summaryOf(report));
  for (const { project, n, status, words } of report.closed)
    print(`  ${projectName(project)} ${n} is ${status}: ${words}`);
}

/** Syncs until it is interrupted, and prints only what changed or failed. */
export async function watch(context: SourcesContext, storage: Storage): Promise<void> {
  if ((await listSources(context)).length === 0) throw new InboxError("not-found", NO_SOURCES);
  const ended = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  print("Syncing every minute. Ctrl-C stops it.");
  const warnings = new Map<SourceName, string | undefined>();
  const syncer = startSyncer({
    storage,
    team: context.team,
    inboxes: async () => context.store,
    onError: fail,
    onReport(report) {
      const { source, changed, sent, superseded, closed, failures, error, warning } = report;
      const problems = [...failures, error, warning !== warnings.get(source) && warning].filter(Boolean);
      warnings.set(source, warning);
      if (changed + sent + superseded + closed.length + problems.length > 0) printReport(report);
      for (const problem of problems) print(`  ${oneLine(String(problem))}`);
    },
  });
  await ended;
  await syncer.stop();
}

export async function syncAll(
  context: SourcesContext,
  source: SourceName | undefined,
  { json }: { json?: boolean },
): Promise<void> {
  const progress = progressLine();
  const reports = await sync(context, { source, onProgress: progress.update }).finally(progress.clear);
  if (reports.length === 0) throw new InboxError("not-found", NO_SOURCES);
  if (json) printJson(reports);
  for (const report of json ? [] : reports) {
    printReport(report);
    if (report.warning) print(`  ${oneLine(report.warning)}`);
  }
  for (const problem of reports.flatMap(({ failures, error }) => [...failures, error])) if (problem) fail(problem);
}
