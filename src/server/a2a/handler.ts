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
import { REQUESTS } from "./requests.ts";
import { a2aTaskOf, partsIn } from "./shapes.ts";

/** A blocking send then returns the task as it stands: Node's own client gives up on a silent server after five. */
const BLOCKING_MS = 4 * MINUTE;

const SUBMISSION = MAILBOX_TOOLS.a2a_submit_task.shape.omit({ message: true });

interface Found {
  task: Task;
  historyLength?: number;
}

const tooLateFor = ({ id, status }: Task): string => `${id} is already ${status}. Get the task to see how it ended.`;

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
  const { message } = wordedFor("a2a", error);
  if (error.code === "not-found") return new TaskNotFoundError(message);
  if (error.code === "conflict") return new UnsupportedOperationError(message);
  return ["invalid", "limit", "forbidden"].includes(error.code) ? new RequestMalformedError(message) : error;
}

/**
 * What the SDK's transports call, for one request. It stands where the SDK's own handler would, whose event bus and
 * push sender live in one process. `agent` is the one that the address names.
 * `onRefusal` tells our errors from the SDK's.
 */
export function createHandler(
  c: Exchange,
  mailbox: Mailbox,
  agent: string | undefined,
  onRefusal: () => void,
): A2ARequestHandler {
  const { server, principal } = c.var;
  const configs = async () => openConfigs(await subscriberOf(server, principal), mailbox);
  const held = async (): Promise<Mailbox> => ({ ...mailbox, signal: await whileAllowed(c) });
  const refuse = (error: unknown): never => {
    onRefusal();
    throw refusalOf(c, error);
  };
  const answering =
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
    const isRepeat = () => taskHolding(mailbox, mailbox.database.read, own, entry);
    if (await isRepeat()) return;
    const unasked = new InboxError("conflict", `${task_id} awaits no input from you. Get it, or start a new task.`);
    if (task.status !== "input-required" || task.from_agent !== mailbox.boundTo) throw unasked;
    await respondToTask(mailbox, { task_id, message, message_id, status: "working" }).catch(async (error) => {
      // Another answer got there first, and may have been this very one.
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

  async function* streaming(start: () => Promise<Found>, isDone: (task: Task) => boolean) {
    try {
      const { task, historyLength } = await start();
      yield* streamOf(await held(), task, isDone, historyLength);
    } catch (error) {
      refuse(error);
    }
  }

  async function unfinished(request: object): Promise<Found> {
    const found = await find(request);
    if (hasEnded(found.task)) throw new UnsupportedOperationError(tooLateFor(found.task));
    return found;
  }

  return {
    getAgentCard: async () => serverCard(server),
    getAuthenticatedExtendedAgentCard: answering(async () =>
      agent ? agentCard(server, mailbox, agent) : serverCard(server, await listAgents(mailbox)),
    ),

    sendMessage: answering(async (request, { requestedVersion }) => {
      let { task, historyLength } = await accept(request, requestedVersion);
      if (!request.configuration?.returnImmediately) {
        for await ({ task } of changesOf(await held(), task, isAtRest, BLOCKING_MS));
      }
      return a2aTaskOf(task, historyLength);
    }),
    sendMessageStream: (request, { requestedVersion }) => streaming(() => accept(request, requestedVersion), isAtRest),
    resubscribe: (request) => streaming(() => unfinished(request), hasEnded),

    getTask: answering((request) => find(request).then(({ task, historyLength }) => a2aTaskOf(task, historyLength))),
    listTasks: answering((request) => listTasks(mailbox, request, agent ?? request.tenant)),
    // Cancelling twice is cancelling once.
    cancelTask: answering(async (request) => {
      await cancelTask(mailbox, { task_id: (await find(request)).task.id }).catch((error) => {
        if (error?.code !== "conflict") throw error;
      });
      const { task } = await find(request);
      if (task.status !== "canceled") throw new TaskNotCancelableError(tooLateFor(task));
      return a2aTaskOf(task);
    }),

    createTaskPushNotificationConfig: answering(async (config, { requestedVersion }) => {
      const { taskId } = parse(REQUESTS.configs, { ...config });
      return (await configs()).set({ ...(await checkedConfig(config, requestedVersion)), taskId });
    }),
    getTaskPushNotificationConfig: answering(async (request) => {
      const { taskId, id } = parse(REQUESTS.configs, { ...request });
      // A client of 0.3 may name no config.
      const config = (await (await configs()).list(taskId)).find((each) => !id || id === taskId || each.id === id);
      if (!config) throw new InboxError("not-found", `${taskId} has no such push config. List them.`);
      return config;
    }),
    listTaskPushNotificationConfigs: answering(async (request) => ({
      configs: await (await configs()).list(parse(REQUESTS.configs, { ...request }).taskId),
      nextPageToken: "",
    })),
    deleteTaskPushNotificationConfig: answering(async (request) => {
      const { taskId, id } = parse(REQUESTS.configs, { ...request });
      await (await configs()).remove(taskId, id);
    }),
  };
}
