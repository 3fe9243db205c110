import { readFileSync, writeFileSync } from "node:fs";
import type { Command } from "commander";
import { type Delivery, takeNote } from "../inbox/agents/delivery.ts";
import { InboxError, messageOf } from "../inbox/error.ts";
import { oneLine } from "../inbox/text.ts";
import { pruneSlips, slips } from "../local/conversations.ts";
import { pointedToBy } from "../local/pointer.ts";
import { arrive, type HookEvent, parseEvent } from "./hook-arrival.ts";

/** Whether the host was still listening. */
function reply(output: object): boolean {
  try {
    writeFileSync(1, `${JSON.stringify(output)}\n`);
    return true;
  } catch {
    return false;
  }
}

/**
 * An unsettled claim makes the answer come again, so this outlasts the lock of a writer that has died. It never fails,
 * because a second reply would spoil the first.
 */
async function settle(delivery: Delivery, isSent: boolean, tries = 4): Promise<void> {
  try {
    await delivery.settle(isSent);
  } catch (error) {
    if (tries > 1 && error instanceof InboxError && error.code === "busy") await settle(delivery, isSent, tries - 1);
  }
}

async function sendNote(event: HookEvent): Promise<void> {
  const caller = await arrive(event);
  const kept = slips.memory(event.conversation);
  if (event.source === undefined) {
    const waiter = slips.waiter(event.seat);
    if (await waiter.read()) await waiter.remove();
  } else {
    await Promise.all([kept.remove(), pruneSlips()]);
    // A prompt follows every other start, but a turn runs on after its compaction.
    if (event.source !== "compact") return;
  }
  const deliveryState = { told: (await kept.read())?.told };
  const before = JSON.stringify(deliveryState.told);
  const delivery = await takeNote(caller, deliveryState);
  const additionalContext = [await pointedToBy(event.prompt), delivery?.text].filter(Boolean).join("\n");
  if (additionalContext) {
    const isSent = reply({ hookSpecificOutput: { hookEventName: event.name, additionalContext } });
    if (delivery) await settle(delivery, isSent);
  }
  if (JSON.stringify(deliveryState.told) !== before)
    await kept.write({ told: deliveryState.told }).catch(() => undefined);
}

/** Claude Code, Codex and Gemini CLI speak one dialect of command hook. In all three, exit code 2 blocks a prompt. */
export function addHook(program: Command): void {
  program
    .command("hook", { hidden: true })
    .description("Run by a host when a conversation starts or gets a prompt, with the event on standard input")
    .argument("<host>")
    .option("--wake", "wait for an answer, and wake Claude Code with it")
    .action(async (host: string, { wake }) => {
      try {
        const event = await parseEvent(host, readFileSync(0, "utf8"));
        if (!event) return;
        if (wake) await (await import("./hook-wake.ts")).wakeClaudeCode(event);
        else await sendNote(event);
      } catch (error) {
        reply({ systemMessage: `agent-inbox: ${oneLine(messageOf(error))}` });
      }
    });
}
