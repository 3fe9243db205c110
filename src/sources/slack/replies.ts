import type {
  AuthTestResponse,
  ReactionsGetResponse,
  ReactionsListResponse,
  SearchMessagesResponse,
} from "@slack/web-api";
import * as z from "zod";
import { DAY, SECOND } from "../../inbox/limits.ts";
import { excerpt } from "../../inbox/text.ts";
import { type Account, partOf, type RemoteNotification } from "../source.ts";

/** The parts of Slack's replies that are read, and their conversion to notifications. */

const TITLE_LENGTH = 120;
/** How far back the first sync looks. */
export const HISTORY_MS = 14 * DAY;

const Message = z.object({
  ts: z.string().regex(/^\d{1,11}(?:\.\d+)?$/),
  text: z.string().optional(),
  permalink: z.string().optional(),
});

export const ErrorReply = z.object({ ok: z.literal(false), error: z.string(), needed: z.string().optional() });

export const Identity = partOf<AuthTestResponse>()(
  z.object({ url: z.string(), team: z.string(), user: z.string(), user_id: z.string(), bot_id: z.string().optional() }),
);

export const Search = partOf<SearchMessagesResponse>()(
  z.object({
    messages: z.object({
      matches: z.array(
        Message.extend({
          channel: z.object({ id: z.string(), name: z.string().optional(), is_im: z.boolean().optional() }),
          username: z.string().nullish(),
        }),
      ),
      paging: z.object({ pages: z.number() }),
    }),
  }),
);

export const ReactedMessage = Message.extend({
  reactions: z.array(z.object({ name: z.string(), users: z.array(z.string()) })).optional(),
});

export const Reactions = partOf<ReactionsListResponse>()(
  z.object({
    // A reaction to a file has neither a channel nor a message.
    items: z.array(z.object({ channel: z.string().optional(), message: ReactedMessage.optional() })),
    response_metadata: z.object({ next_cursor: z.string().optional() }).optional(),
  }),
);

export const MessageReactions = partOf<ReactionsGetResponse>()(z.object({ message: ReactedMessage }));

const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

/** Slack's markup as a person reads it. A link keeps its address, so its label cannot hide where it leads. */
export function plainText(text: string, { id }: Pick<Account, "id">): string {
  return text
    .replace(/<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>/g, (_, sign: string, target: string, label?: string) => {
      if (sign === "") return label && label !== target ? `${label} (${target})` : target;
      if (sign === "!") return label || `@${target}`;
      return sign + (target === id ? "you" : label || target);
    })
    .replace(/&(?:lt|gt|amp);/g, (entity) => ENTITIES[entity] ?? entity);
}

/** The notification for a message that has `reaction`, or without one for a mention. */
export function notificationOf(
  message: z.output<typeof Message>,
  channel: string,
  account: Account,
  reaction?: string,
): RemoteNotification {
  const { ts } = message;
  const text = plainText(message.text ?? "", account);
  const title = excerpt(text, TITLE_LENGTH);
  const reason = reaction ? "reaction" : "mention";
  return {
    remoteId: `${reason} ${channel} ${ts}`,
    ref: { channel, ts, reaction },
    status: "Unread",
    title: title || "A message with no text",
    body: title === text ? undefined : text,
    reason,
    url: message.permalink ?? `${account.site}archives/${channel}/p${ts.replace(".", "")}`,
    updatedAt: Math.round(Number(ts) * SECOND),
  };
}
