import type { TaskPushNotificationConfig } from "@a2a-js/sdk";
import { A2A_LEGACY_PROTOCOL_VERSION } from "@a2a-js/sdk/compat/v0_3";
import { V03PushNotificationSerializer } from "@a2a-js/sdk/compat/v0_3/server";
import { V1PushNotificationSerializer } from "@a2a-js/sdk/server";
import { isoOf } from "../../inbox/item.ts";
import type { MailboxTaskStatus } from "../../mailbox/schema.ts";
import { tasksOf, withHistory } from "../../mailbox/task-rows.ts";
import type { Server } from "../context.ts";
import { teamMailbox } from "../mailbox/open.ts";
import { taskEventOf } from "./conversion.ts";
import { hasEnded } from "./follow.ts";

/** Builds the HTTP request of an A2A push notification. */

/** A push config as it is stored, with the version of A2A that its client spoke. */
export type PushConfig = TaskPushNotificationConfig & { version: string };

/** A task's change of status, at a time. */
interface TaskChange {
  team: string;
  taskId: string;
  status: MailboxTaskStatus;
  at: number;
}

/**
 * Builds the push for one change: the whole task as it was then, however late it is delivered.
 * Returns nothing if the task has since been removed.
 */
export async function notificationOf(server: Server, config: PushConfig, { team, taskId, status, at }: TaskChange) {
  const { version, token, authentication } = config;
  const mailbox = await teamMailbox(server, team);
  const { read } = mailbox.database;
  const row = await tasksOf(mailbox, read).where("id", "=", taskId).executeTakeFirst();
  if (!row) return undefined;
  const task = await withHistory(mailbox, read, { ...row, status, updated_at: at });
  const wasThere = ({ created_at }: { created_at: string }) => created_at <= isoOf(at);
  // The first message is stored a moment after its task.
  const messages = task.messages.filter((each, index) => index === 0 || wasThere(each));
  const then = { ...task, messages, artifacts: task.artifacts.filter(wasThere) };
  const Serializer =
    version === A2A_LEGACY_PROTOCOL_VERSION ? V03PushNotificationSerializer : V1PushNotificationSerializer;
  const { body, contentType } = new Serializer().serialize(taskEventOf(then));
  const headers = {
    "content-type": contentType,
    ...(token && { "x-a2a-notification-token": token }),
    ...(authentication?.credentials && { authorization: `${authentication.scheme} ${authentication.credentials}` }),
  };
  return { body, headers, isLast: hasEnded(then) };
}
