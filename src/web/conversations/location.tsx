/** Says where a conversation runs, or how to resume it. A browser can go to no terminal. */

import type { Conversation } from "../../inbox/conversations/conversation.ts";
import { oneLine } from "../../inbox/text.ts";
import { resumeCommandOf } from "../../inbox/view/agents.ts";
import { agentNameOf } from "../../inbox/view/waits.ts";
import { Copyable } from "../parts/copy.tsx";
import { openDialog } from "../parts/dialog.tsx";

/** Its folder, machine and tmux pane, to follow a verb. */
export const Location = ({ of: { checkout, project, machine, tmux } }: { of: Conversation }) => (
  <>
    in <code>{oneLine(checkout ?? project.path)}</code>
    {machine && ` on ${oneLine(machine)}`}
    {tmux?.pane && `, in tmux pane ${oneLine(tmux.pane)}`}
  </>
);

export function openLocation(conversation: Conversation): void {
  const isGone = conversation.state === "gone";
  const command = isGone ? resumeCommandOf(conversation)?.join(" ") : `agent-inbox go ${conversation.id}`;
  const hasCommand = command && (isGone || conversation.tmux);
  openDialog(
    `${isGone ? "Resume" : "Go to"} ${agentNameOf(conversation)}`,
    <>
      <p>
        It {isGone ? "ran" : "runs"} <Location of={{ ...conversation, tmux: isGone ? undefined : conversation.tmux }} />
        . {hasCommand && (isGone ? "To resume it, run this there:" : "On that machine, this takes you to it:")}
      </p>
      {hasCommand && <Copyable text={command} what="the command" />}
    </>,
  );
}
