import type { SendMessageRequest } from "@a2a-js/sdk";
import {
  RequestMalformedError,
  TaskNotCancelableError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import { parse } from "../../arguments/parse.ts";
import { InboxError } from "../../inbox/error.ts";
import { MINUTE } from "../../inbox/limits.ts";
import { listAgents } from "../../mailbox/agents.ts";
import { boundName } from "../../mailbox/arguments.ts";
import type { Mailbox } from "../../mailbox/context.ts";
import { wordedFor } from "../../mailbox/hints.ts";
import { USER } from "../../mailbox/names.ts";
import { findTaskWithEntry, type MailboxTask, type Part } from "../../mailbox/task-rows.ts";
import { cancelTask, respondToTask, submitTask } from "../../mailbox/tasks.ts";
import { MAILBOX_TOOLS } from "../../mailbox/tools.ts";
import { whileAllowed } from "../authenticate.ts";
import type { HttpContext } from "../context.ts";
import { teamMailbox } from "../mailbox/open.ts";
import { subscriberOf } from "../webhooks/subscriber.ts";
import { agentCard, serverCard } from "./cards.ts";
import { a2aTaskOf, partsIn } from "./conversion.ts";
import { changesOf, hasEnded, hasEndedOrNeedsInput, readTask, streamOf } from "./follow.ts";
import { listTasks } from "./listing.ts";
import { checkedConfig, openConfigs } from "./push.ts";
import { REQUESTS } from "./requests.ts";

/** Implements A2A's methods (send, get, list, cancel, subscribe and push configs) on the mailbox's tasks. */

/** How long a blocking send waits before it returns the task as it is. Node's `fetch` gives up after five minutes. */
const BLOCKING_MS = 4 * MINUTE;

const SUBMISSION = MAILBOX_TOOLS.a2a_submit_task.shape.omit({ message: true });

interface Found {
  task: MailboxTask;
  historyLength?: number;
}

const alreadyEndedMessage = ({ id, status }: MailboxTask): string =>
  `${id} is already ${status}. Get the task to see how it ended.`;

/**
 * Opens the mailbox as an agent with the credential's name, even for a `person` token. A connection that holds that
 * name keeps it.
 */
export async function callerMailboxOf({ var: { server, principal } }: HttpContext): Promise<Mailbox> {
  return { ...(await teamMailbox(server, principal.team)), boundTo: boundName(principal.subject) ?? principal.subject };
}

/** Converts a mailbox error to an A2A error. */
function toA2aError(c: HttpContext, error: unknown): unknown {
  if (!(error instanceof InboxError)) {
    if (error instanceof TaskNotCancelableError || error instanceof UnsupportedOperationError) return error;
    c.var.server.report(error);
    return new Error("The server failed. Its log says why.");
  }
  const { message } = wordedFor("a2a", error);
  if (error.code === "not-found") return new TaskNotFoundError(message);
  if (error.code === "conflict") return new UnsupportedOperationError(message);
  return ["invalid", "limit", "forbidden"].includes(error.code) ? new RequestMalformedError(message) : error;
}

/**
 * Creates the request handler that the SDK's transports call, for one request. It replaces the SDK's default handler,
 * whose event bus and push sender work in one process only. `agent` is the agent that the URL names. `onRefusal` is
 * called when we throw, so that the caller can tell our errors from the SDK's.
 */
export function createHandler(
  c: HttpContext,
  mailbox: Mailbox,
  agent: string | undefined,
  onRefusal: () => void,
): A2ARequestHandler {
  const { server, principal } = c.var;
  const configs = async () => openConfigs(await subscriberOf(server, principal), mailbox);
  const held = async (): Promise<Mailbox> => ({ ...mailbox, signal: await whileAllowed(c) });
  const refuse = (error: unknown): never => {
    onRefusal();
    throw toA2aError(c, error);
  };
  const withA2aErrors =
    <Given extends unknown[], Result>(work: (...given: Given) => Promise<Result>) =>
    (...given: Given) =>
      work(...given).catch(refuse);

  async function resume(task_id: string, message: Part[], message_id?: string, contextId?: string): Promise<void> {
    const task = await readTask(mailbox, task_id);
    if (contextId && contextId !== a2aTaskOf(task, 0).contextId) {
      throw new InboxError("invalid", `${task_id} belongs to another context. Leave contextId out.`);
    }
    const entry = { id: message_id, kind: "user", parts: message } as const;
    const own = { id: task_id, from_agent: mailbox.boundTo };
    const isRepeat = () => findTaskWithEntry(mailbox, mailbox.database.read, own, entry);
    if (await isRepeat()) return;
    const unasked = new InboxError("conflict", `${task_id} awaits no input from you. Get it, or start a new task.`);
    if (task.status !== "input-required" || task.from_agent !== mailbox.boundTo) throw unasked;
    await respondToTask(mailbox, { task_id, message, message_id, status: "working" }).catch(async (error) => {
      // Another answer arrived first. It may have been a repeat of this one.
      if (!(await isRepeat())) throw error?.code === "forbidden" ? unasked : error;
    });
  }

  async function accept({ tenant, message, configuration, metadata }: SendMessageRequest, version: string) {
    if (!message) throw new InboxError("invalid", "message is missing. Give it and try again.");
    const parts = partsIn(message);
    let { messageId, taskId, contextId, historyLength } = parse(REQUESTS.message, { ...message, ...configuration });
    const push = configuration?.taskPushNotificationConfig;
    const config = push && (await checkedConfig(push, version));
    if (taskId) await resume(taskId, parts, messageId, contextId);
    else {
      const { to_agent = USER, ...rest } = { ...metadata, ...message.metadata };
      const parties = { from_agent: mailbox.boundTo, to_agent: agent ?? (tenant || to_agent) };
      const input = parse(SUBMISSION, { ...parties, session_id: contextId, metadata: rest });
      const task = { ...input, message: parts, message_id: messageId, cameByA2a: true };
      const submitting = submitTask(mailbox, task).catch((error) => {
        throw error?.code === "not-found" ? new InboxError("invalid", error.message) : error;
      });
      taskId = (await submitting).task_id;
    }
    if (config) await (await configs()).set({ ...config, taskId });
    return { task: await readTask(mailbox, taskId), historyLength };
  }

  async function find(request: object): Promise<Found> {
    const { id, historyLength } = parse(REQUESTS.task, { ...request });
    return { task: await readTask(mailbox, id), historyLength };
  }

  async function* streaming(start: () => Promise<Found>, isDone: (task: MailboxTask) => boolean) {
    try {
      const { task, historyLength } = await start();
      yield* streamOf(await held(), task, isDone, historyLength);
    } catch (error) {
      refuse(error);
    }
  }

  async function unfinished(request: object): Promise<Found> {
    const found = await find(request);
    if (hasEnded(found.task)) throw new UnsupportedOperationError(alreadyEndedMessage(found.task));
    return found;
  }

  return {
    getAgentCard: async () => serverCard(server),
    getAuthenticatedExtendedAgentCard: withA2aErrors(async () =>
      agent ? agentCard(server, mailbox, agent) : serverCard(server, await listAgents(mailbox)),
    ),

    sendMessage: withA2aErrors(async (request, { requestedVersion }) => {
      let { task, historyLength } = await accept(request, requestedVersion);
      if (!request.configuration?.returnImmediately) {
        for await ({ task } of changesOf(await held(), task, hasEndedOrNeedsInput, BLOCKING_MS));
      }
      return a2aTaskOf(task, historyLength);
    }),
    sendMessageStream: (request, { requestedVersion }) =>
      streaming(() => accept(request, requestedVersion), hasEndedOrNeedsInput),
    resubscribe: (request) => streaming(() => unfinished(request), hasEnded),

    getTask: withA2aErrors((request) =>
      find(request).then(({ task, historyLength }) => a2aTaskOf(task, historyLength)),
    ),
    listTasks: withA2aErrors((request) => listTasks(mailbox, request, agent ?? request.tenant)),
    // Cancelling a cancelled task succeeds.
    cancelTask: withA2aErrors(async (request) => {
      await cancelTask(mailbox, { task_id: (await find(request)).task.id }).catch((error) => {
        if (error?.code !== "conflict") throw error;
      });
      const { task } = await find(request);
      if (task.status !== "canceled") throw new TaskNotCancelableError(alreadyEndedMessage(task));
      return a2aTaskOf(task);
    }),

    createTaskPushNotificationConfig: withA2aErrors(async (config, { requestedVersion }) => {
      const { taskId } = parse(REQUESTS.configs, { ...config });
      return (await configs()).set({ ...(await checkedConfig(config, requestedVersion)), taskId });
    }),
    getTaskPushNotificationConfig: withA2aErrors(async (request) => {
      const { taskId, id } = parse(REQUESTS.configs, { ...request });
      // A client of 0.3 may name no config.
      const config = (await (await configs()).list(taskId)).find((each) => !id || id === taskId || each.id === id);
      if (!config) throw new InboxError("not-found", `${taskId} has no such push config. List them.`);
      return config;
    }),
    listTaskPushNotificationConfigs: withA2aErrors(async (request) => ({
      configs: await (await configs()).list(parse(REQUESTS.configs, { ...request }).taskId),
      nextPageToken: "",
    })),
    deleteTaskPushNotificationConfig: withA2aErrors(async (request) => {
      const { taskId, id } = parse(REQUESTS.configs, { ...request });
      await (await configs()).remove(taskId, id);
    }),
  };
}
