import type { Command } from "commander";
import { parseDuration } from "../../commands/grammar.ts";
import type { Storage } from "../database/database.ts";
import { InboxError } from "../inbox/error.ts";
import { MINUTE } from "../inbox/limits.ts";
import { durationOf } from "../inbox/view/durations.ts";
import type { Installation } from "../local/installation.ts";
import type { PushSettings } from "../server/push/settings.ts";
import { requirePerson } from "./caller.ts";
import { print } from "./output.ts";
import { TEAM_OPTION, withStorage } from "./team.ts";

/** The `push` commands, which set up phone notifications through ntfy. */

const parseDelay = (typed: string): number => parseDuration(/^\d+$/.test(typed) ? `${typed}s` : typed);

async function readLogin(): Promise<string> {
  const login = (await (await import("./prompt.ts")).readSecret("ntfy token, or user:password")).trim();
  if (/^(?:[!-~]+|[^\n]+:[^\n]*)$/.test(login)) return login;
  throw new InboxError("invalid", "That is not an ntfy login. Give an access token (tk_…), or user:password.");
}

async function settingsOf(storage: Storage, team: string): Promise<PushSettings | undefined> {
  return (await (await import("../server/push/settings.ts")).allSettings(storage)).find((each) => each.team === team);
}

const describe = ({ topicUrl, delayMs, hasDetails }: PushSettings): string =>
  `Blocking items that wait ${durationOf(delayMs)} go to ${topicUrl}, with their title ${hasDetails ? "and detail" : "only"}.`;

/** Sends a test push, and returns text that says how the real ones will behave. */
async function sendTest(storage: Storage, settings: PushSettings): Promise<string> {
  const { isPrivate, publish } = await import("../server/push/ntfy.ts");
  const { isLoopback } = await import("../server/address.ts");
  const publicUrl = await (await import("../server/pairing.ts")).recallPublicUrl(storage);
  await publish(settings, { title: "agent-inbox", message: "⚑ Push works.", click: publicUrl?.href });
  return [
    "Sent a test push.",
    (await isPrivate(settings))
      ? "The topic needs a login to read, so options come as buttons."
      : "Anyone who knows the topic can read it, so a push has no buttons and just opens the app.",
    publicUrl && !isLoopback(publicUrl)
      ? `Pushes go out while agent-inbox serve runs, and lead to ${publicUrl}`
      : "Pushes go out while agent-inbox serve runs. Give it --public-url, or a phone cannot follow their links.",
  ].join("\n");
}

export function addPush(program: Command, installation: Installation): void {
  const push = program.command("push").description("Buzz your phone through ntfy when an agent stays blocked");
  const subcommand = (name: string, description: string) =>
    push
      .command(name)
      .description(description)
      .option(...TEAM_OPTION);

  subcommand("setup", "Send a test push to a topic, and use that topic from now on")
    .argument("<topic-url>", "such as https://ntfy.sh/a-long-random-name")
    .option("--login", "ask for an ntfy access token or user:password, typed unseen or piped in")
    .option("--delay <time>", "how long an item may wait first (default: 60s)", parseDelay)
    .option("--details", "send the item's detail too, not only its title")
    .action(async (typed: string, { team, login, delay = MINUTE, details = false }) => {
      requirePerson("set up push, because its buttons answer as the user");
      const topicUrl = (await import("../server/push/ntfy.ts")).parseTopicUrl(typed);
      const settings = { team, topicUrl, login: login && (await readLogin()), delayMs: delay, hasDetails: details };
      await withStorage(installation, async (storage) => {
        const outlook = await sendTest(storage, settings);
        await (await import("../server/push/settings.ts")).saveSettings(storage, team, settings);
        print(`${describe(settings)}\n${outlook}`);
      });
    });

  subcommand("test", "Send a test push").action(({ team }) =>
    withStorage(installation, async (storage) => {
      const settings = await settingsOf(storage, team);
      if (!settings) throw new InboxError("not-found", "Push is off. Turn it on: agent-inbox push setup <topic-url>");
      print(await sendTest(storage, settings));
    }),
  );

  subcommand("status", "Say where pushes go").action(async ({ team }) => {
    const settings = await withStorage(installation, (storage) => settingsOf(storage, team));
    print(settings ? describe(settings) : "Push is off.");
  });

  subcommand("off", "Stop pushing, and disable the buttons on notifications already sent").action(async ({ team }) => {
    const { saveSettings } = await import("../server/push/settings.ts");
    await withStorage(installation, (storage) => saveSettings(storage, team));
    print("Push is off.");
  });
}
