import type { SendMessageRequest } from "@a2a-js/sdk";
import {
  RequestMalformedError,
  TaskNotCancelableError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import * as z from "zod";
import { parse } from "../../arguments/parse.ts";
import { InboxError } from "../../inbox/error.ts";
import { MINUTE } from "../../inbox/limits.ts";
import { listAgents } from "../../mailbox/agents.ts";
import { boundName } from "../../mailbox/arguments.ts";
import type { Mailbox } from "../../mailbox/context.ts";
import { USER } from "../../mailbox/names.ts";
import { type Part, type Task, taskHolding } from "../../mailbox/task.ts";
import { cancelTask, respondToTask, submitTask } from "../../mailbox/tasks.ts";
import { MAILBOX_TOOLS } from "../../mailbox/tools.ts";
import { whileAllowed } from "../authenticate.ts";
import type { Exchange } from "../context.ts";
import { teamMailbox } from "../mailbox/visit.ts";
import { subscriberOf } from "../webhooks/subscriber.ts";
import { agentCard, serverCard } from "./cards.ts";
import { changesOf, hasEnded, isAtRest, readTask, streamOf } from "./follow.ts";
import { listTasks } from "./listing.ts";
import { checkedConfig, openConfigs } from "./push.ts";
import { a2aTaskOf, partsIn } from "./shapes.ts";

/** A blocking send then returns the task as it stands: Node's own client gives up on a silent server after five. */
const BLOCKING_MS = 4 * MINUTE;

const SUBMISSION = MAILBOX_TOOLS.a2a_submit_task.shape.omit({ message: true });
const NAMED = z.object({ messageId: SUBMISSION.shape.session_id });

/** An agent with the credential's name, whatever the token may do elsewhere. It takes the name from no connection. */
export async function visitorOf({ var: { server, principal } }: Exchange): Promise<Mailbox> {
  return { ...(await teamMailbox(server, principal.team)), boundTo: boundName(principal.subject) ?? principal.subject };
}

/** Says in A2A's terms why the mailbox refused. */
function refusalOf(c: Exchange, error: unknown): unknown {
  if (!(error instanceof InboxError)) {
    if (error instanceof TaskNotCancelableError || error instanceof UnsupportedOperationError) return error;
    c.var.server.report(error);
    return new Error("The server failed. Its log says why.");
  }
  if (error.code === "not-found") return new TaskNotFoundError(error.message);
  if (error.code === "conflict") return new UnsupportedOperationError(error.message);
  return ["invalid", "limit", "forbidden"].includes(error.code) ? new RequestMalformedError(error.message) : error;
}

/**
 * What the SDK's transports call, for one request. It stands where the SDK's own handler would, whose event bus and
 * push sender live in one process. `agent` is the one that the address names.
 */
export function createHandler(c: Exchange, mailbox: Mailbox, agent: string | undefined): A2ARequestHandler {
  const { server, principal } = c.var;
  const configs = async () => openConfigs(await subscriberOf(server, principal), mailbox);
  const held = async (): Promise<Mailbox> => ({ ...mailbox, signal: await whileAllowed(c) });
  const refuse = (error: unknown): never => {
    throw refusalOf(c, error);
  };
  const answering =
    <Given extends unknown[], Result>(work: (...given: Given) => Promise<Result>) =>
    (...given: Given) =>
      work(...given).catch(refuse);

  async function resume(task_id: string, contextId: string, message: Part[], message_id?: string): Promise<void> {
    const task = await readTask(mailbox, task_id);
    if (contextId && contextId !== a2aTaskOf(task, 0).contextId) {
      throw new InboxError("invalid", `${task_id} belongs to another context. Leave contextId out.`);
    }
    const entry = { id: message_id, kind: "user", parts: message } as const;
    if (await taskHolding(mailbox, mailbox.database.read, { id: task_id, from_agent: mailbox.boundTo }, entry)) return;
    if (task.status !== "input-required" || task.from_agent !== mailbox.boundTo) {
      throw new InboxError("conflict", `${task_id} is ${task.status}, and awaits no input from you. Start a new task.`);
    }
    await respondToTask(mailbox, { task_id, message, message_id, status: "working" });
  }

  async function accept({ tenant, message, configuration, metadata }: SendMessageRequest, version: string) {
    if (!message) throw new InboxError("invalid", "message is missing. Give it and try again.");
    if ((configuration?.historyLength ?? 0) < 0) throw new InboxError("invalid", "historyLength must be 0 or more.");
    const parts = partsIn(message);
    const { messageId } = parse(NAMED, { messageId: message.messageId });
    const push = configuration?.taskPushNotificationConfig;
    const config = push && (await checkedConfig(push, version));
    let { taskId } = message;
    if (taskId) await resume(taskId, message.contextId, parts, messageId);
    else {
      const { to_agent = USER, ...rest } = { ...metadata, ...message.metadata };
      const parties = { from_agent: mailbox.boundTo, to_agent: agent ?? (tenant || to_agent) };
      const input = parse(SUBMISSION, { ...parties, session_id: message.contextId, metadata: rest });
      const submitting = submitTask(mailbox, { ...input, message: parts, message_id: messageId }).catch((error) => {
        throw error?.code === "not-found" ? new InboxError("invalid", error.message) : error;
      });
      taskId = (await submitting).task_id;
    }
    // Named for its message, so that one which is sent again replaces it.
    if (config) await (await configs()).set({ ...config, id: push.id || messageId || config.id, taskId });
    return readTask(mailbox, taskId);
  }

  async function* streaming(start: () => Promise<Task>, isDone: (task: Task) => boolean, historyLength?: number) {
    try {
      const task = await start();
      yield* streamOf(await held(), task, isDone, historyLength);
    } catch (error) {
      refuse(error);
    }
  }

  async function unfinished(id: string, Refusal: typeof UnsupportedOperationError): Promise<Task> {
    const task = await readTask(mailbox, id);
    if (hasEnded(task)) throw new Refusal(`${id} is already ${task.status}. Get the task to see how it ended.`);
    return task;
  }

  return {
    getAgentCard: async () => serverCard(server),
    getAuthenticatedExtendedAgentCard: answering(async () =>
      agent ? agentCard(server, mailbox, agent) : serverCard(server, await listAgents(mailbox)),
    ),

    sendMessage: answering(async (request, { requestedVersion }) => {
      const { returnImmediately, historyLength } = request.configuration ?? {};
      let task = await accept(request, requestedVersion);
      if (!returnImmediately) for await ({ task } of changesOf(await held(), task, isAtRest, BLOCKING_MS));
      return a2aTaskOf(task, historyLength);
    }),
    sendMessageStream: (request, { requestedVersion }) =>
      streaming(() => accept(request, requestedVersion), isAtRest, request.configuration?.historyLength),
    resubscribe: ({ id }) => streaming(() => unfinished(id, UnsupportedOperationError), hasEnded),

    getTask: answering(async ({ id, historyLength }) => a2aTaskOf(await readTask(mailbox, id), historyLength)),
    listTasks: answering((request) => listTasks(mailbox, request, agent ?? request.tenant)),
    cancelTask: answering(async ({ id }) => {
      await unfinished(id, TaskNotCancelableError);
      await cancelTask(mailbox, { task_id: id });
      return a2aTaskOf(await readTask(mailbox, id));
    }),

    createTaskPushNotificationConfig: answering(async (config, { requestedVersion }) =>
      (await configs()).set(await checkedConfig(config, requestedVersion)),
    ),
    getTaskPushNotificationConfig: answering(async ({ taskId, id }) => {
      // A client of 0.3 may name no config.
      const config = (await (await configs()).list(taskId)).find((each) => !id || id === taskId || each.id === id);
      if (!config) throw new InboxError("not-found", `${taskId} has no such push config. List them.`);
      return config;
    }),
    listTaskPushNotificationConfigs: answering(async ({ taskId }) => ({
      configs: await (await configs()).list(taskId),
      nextPageToken: "",
    })),
    deleteTaskPushNotificationConfig: answering(async ({ taskId, id }) => (await configs()).remove(taskId, id)),
  };
}
