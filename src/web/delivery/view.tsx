import { LOCAL_TEAM } from "../../inbox/team.ts";
import { durationOf } from "../../inbox/view/durations.ts";
import type { Standing } from "../../server/webhooks/subscriptions.ts";
import { now } from "../clock.ts";
import { Copyable } from "../parts/copy.tsx";
import { openDialog } from "../parts/dialog.tsx";
import { Line, Panel, type Tone } from "../parts/panel.tsx";
import { Loaded } from "../parts/states.tsx";
import { useRemote } from "../remote.ts";
import { api, me } from "../session.ts";

const CURSORS = [
  ["first_failed", "From the first that failed"],
  ["oldest", "From the oldest that is kept"],
  ["latest", "After the latest that was delivered"],
] as const;

const titleOf = ({ label, task_id, id }: Standing): string => label ?? task_id ?? id;

const counted = (count: number, word: string): string => `${count}\u00a0${word}`;

function stateOf(
  { pending, failed, dropped, fault, task_id }: Standing,
  isExpired: boolean,
): { tone?: Tone; tag?: string } {
  if (isExpired) return { tag: task_id && !pending ? "finished" : "expired" };
  if (pending && fault) return { tone: "busy", tag: "retrying" };
  return failed || dropped ? { tone: "bad", tag: "missed events" } : { tone: "good" };
}

function openCursors(webhook: Standing): void {
  const { id, cursors } = webhook;
  const team = me.value?.team ?? LOCAL_TEAM;
  const command = `agent-inbox webhook replay${team === LOCAL_TEAM ? "" : ` --team ${team}`} ${id}`;
  openDialog(
    `Replay ${titleOf(webhook)}`,
    <>
      <p>Each command sends the events after its cursor again, in order. Run it where the server runs.</p>
      {CURSORS.filter(([name]) => cursors[name]).map(([name, words]) => (
        <div key={name}>
          <p class="facts">{words}</p>
          <Copyable text={`${command} ${cursors[name]}`} label={`Copy: ${words}`} />
        </div>
      ))}
    </>,
  );
}

function WebhookLine({ webhook }: { webhook: Standing }) {
  const { owner, task_id, pending, delivered, failed, dropped, fault, expires_at } = webhook;
  const left = Date.parse(expires_at) - now.value;
  return (
    <Line
      {...stateOf(webhook, left <= 0)}
      title={titleOf(webhook)}
      facts={[
        owner !== "user" && owner,
        !task_id && webhook.events.join(", "),
        counted(delivered, "delivered"),
        counted(pending, "pending"),
        counted(failed, "failed"),
        dropped > 0 && counted(dropped, "dropped"),
        fault && `last attempt: ${fault}`,
        left > 0 && `expires in ${durationOf(left)}`,
      ]}
    >
      {left > 0 && (
        <button
          type="button"
          class="quiet"
          aria-label={`Replay ${titleOf(webhook)}`}
          onClick={() => openCursors(webhook)}
        >
          Replay…
        </button>
      )}
    </Line>
  );
}

const linesOf = (webhooks: Standing[], isPush: boolean) =>
  webhooks
    .filter(({ task_id }) => Boolean(task_id) === isPush)
    .map((each) => <WebhookLine key={each.id} webhook={each} />);

export const DeliveryView = () => (
  <div class="page">
    <header class="top">
      <div class="headline">
        <h1>Delivery</h1>
        <span class="facts">Events that this server sends out</span>
      </div>
    </header>
    <div class="content">
      <Loaded remote={useRemote("delivery", () => api<{ webhooks: Standing[] }>("GET", "webhooks"))}>
        {({ webhooks }) => (
          <>
            <Panel
              title="Webhooks"
              empty={
                <>
                  No webhooks. To add one, run <code>agent-inbox webhook add URL</code>
                </>
              }
            >
              {linesOf(webhooks, false)}
            </Panel>
            <Panel title="A2A push" empty="No A2A client has asked to be told of a task.">
              {linesOf(webhooks, true)}
            </Panel>
          </>
        )}
      </Loaded>
    </div>
  </div>
);
