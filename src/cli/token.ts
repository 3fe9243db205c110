import type { Command } from "commander";
import { parseDuration } from "../../commands/grammar.ts";
import type { Storage } from "../database/database.ts";
import { InboxError } from "../inbox/error.ts";
import { DAY } from "../inbox/limits.ts";
import { excerpt } from "../inbox/text.ts";
import { durationOf } from "../inbox/view/durations.ts";
import type { Installation } from "../local/installation.ts";
import { isReserved } from "../mailbox/names.ts";
import { ALL_SCOPES, isPerson, type Scope } from "../server/principal.ts";
import type { Token } from "../server/tokens.ts";
import { requirePerson } from "./caller.ts";
import { print, printJson } from "./output.ts";
import { checkedName, TEAM_OPTION, withStorage } from "./team.ts";

/** The `token` commands: create, list and revoke. */

function parseScopes(typed: string[]): Scope[] {
  const scopes = typed.flatMap((each) => each.toLowerCase().split(/[\s,]+/)).filter(Boolean) as Scope[];
  if (scopes.length > 0 && scopes.every((scope) => ALL_SCOPES.includes(scope))) return scopes;
  throw new InboxError(
    "invalid",
    `"${excerpt(typed.join(), 40)}" is not a list of scopes. There are: ${ALL_SCOPES.join(", ")}.`,
  );
}

function parseLifetime(typed: string): number {
  const ms = parseDuration(typed);
  if (ms > 0 && ms <= 3650 * DAY) return ms;
  throw new InboxError("limit", "A token lasts from a second to ten years. Give --expires a time such as 30d.");
}

function tableOf(tokens: Token[], now: number): string {
  const rows = [
    ["ID", "KIND", "SCOPES", "CREATED", "LAST USED", "EXPIRES", "NAME"],
    ...tokens.map((token) => [
      token.id,
      token.kind,
      isPerson(token) ? "person" : token.scopes.join(),
      `${durationOf(now - token.createdAt)} ago`,
      token.usedAt ? `${durationOf(now - token.usedAt)} ago` : "never",
      token.expiresAt > now ? `in ${durationOf(token.expiresAt - now)}` : "expired",
      token.subject,
    ]),
  ];
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export function addToken(program: Command, installation: Installation): void {
  const token = program.command("token").description("Create, list and revoke the server's tokens");
  const withTokens = <T>(work: (tokens: typeof import("../server/tokens.ts"), storage: Storage) => Promise<T>) =>
    withStorage(installation, async (storage) => work(await import("../server/tokens.ts"), storage));

  token
    .command("create")
    .description("Print a new token. It is shown this once")
    .argument("<name>", "the agent or program that will hold it", checkedName)
    .option("--scope <scopes>", `${ALL_SCOPES.join(", ")} (default: read,write)`, (text, all: string[] = []) => [
      ...all,
      text,
    ])
    .option("--expires <time>", "such as 12h or 30d (default: 90d)", parseLifetime)
    .option(...TEAM_OPTION)
    .option("--json", "print its id, scopes and expiry too")
    .action(async (subject: string, { scope = ["read", "write"], expires, team, json }) => {
      const grant = { team, subject, scopes: parseScopes(scope), lifetimeMs: expires };
      if (isPerson(grant)) requirePerson("create a token that answers as the user");
      else if (isReserved(subject.toLowerCase())) {
        throw new InboxError("invalid", `No agent can be called ${subject}. Give the token another name.`);
      }
      const { token, secret } = await withTokens(({ createToken }, storage) => createToken(storage, grant));
      json ? printJson({ ...token, token: secret }) : print(secret);
    });

  token
    .command("list")
    .description("Show tokens and paired devices")
    .option(...TEAM_OPTION)
    .option("--json", "print an array")
    .action(async ({ team, json }) => {
      const tokens = await withTokens(({ listTokens }, storage) => listTokens(storage, team));
      if (json) printJson(tokens);
      else print(tokens.length > 0 ? tableOf(tokens, Date.now()) : "There are no tokens and no paired devices.");
    });

  token
    .command("revoke")
    .description(
      "End a token or a paired device at once, with its connections, its webhooks and the devices that it paired",
    )
    .argument("<id>", "as in token list")
    .option(...TEAM_OPTION)
    .action(async (id: string, { team }) => {
      const revoked = await withTokens(({ revokeToken }, storage) => revokeToken(storage, team, id));
      print(`Revoked ${id} (${revoked.subject}).`);
      for (const each of revoked.alsoRevoked)
        print(`Revoked ${each.id} (${each.subject}), paired by ${each.pairedBy}.`);
    });
}
