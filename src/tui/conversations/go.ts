/** The Go key: switches tmux to an agent's pane, says where it runs, or resumes it in this terminal. */
import type { Conversation } from "../../inbox/conversations/conversation.ts";
import { goTo, markSeen, type TerminalCommand } from "../../inbox/conversations/go.ts";
import { InboxError } from "../../inbox/error.ts";
import { agentNameOf } from "../../inbox/view/waits.ts";
import { spaced } from "../card.ts";
import { openConfirmation } from "../confirmation.ts";
import { commandLines, wordLines } from "../layout.ts";
import type { TuiState } from "../state.ts";

async function handOverTo(tui: TuiState, command: TerminalCommand): Promise<void> {
  const { runInTerminal } = await import("../../local/go.ts");
  await tui.terminal.handOver(async () => {
    const code = runInTerminal(command);
    return code === 0 ? `You have left ${command.argv[0]}.` : `${command.argv[0]} ended with exit code ${code}.`;
  });
}

function confirmResume(tui: TuiState, conversation: Conversation, command: TerminalCommand): void {
  openConfirmation(tui, {
    label: "Resume it",
    note: "The inbox comes back when you leave the agent.",
    body: (columns) =>
      spaced(
        wordLines(`${agentNameOf(conversation)} has exited. Resume it in this terminal?`, columns, "title"),
        conversation.title && wordLines(conversation.title, columns),
        commandLines(command.line, columns),
      ),
    run() {
      // Two processes on one conversation would each write its transcript.
      if (tui.list.conversation(conversation.id)?.state === "gone") return handOverTo(tui, command);
      throw new InboxError("conflict", "That agent has been resumed meanwhile, so nothing was started.");
    },
  });
}

export async function goToAgent(tui: TuiState, conversation: Conversation): Promise<void> {
  const { localGoHost } = await import("../../local/go.ts");
  const result = await goTo(localGoHost(), tui.conversations, conversation);
  if (result.type === "resume") return confirmResume(tui, conversation, result.command);
  if (result.type === "attach") {
    await markSeen(tui.conversations, conversation);
    return handOverTo(tui, result.command);
  }
  tui.notice = { text: result.text, style: result.type === "switched" ? "good" : "accent" };
}
