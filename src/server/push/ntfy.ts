import { InboxError, messageOf } from "../../inbox/error.ts";
import { SECOND } from "../../inbox/limits.ts";
import { excerpt } from "../../inbox/text.ts";

export const REQUEST_MS = 8 * SECOND;

export interface Topic {
  /** As in `https://ntfy.sh/my-topic`. */
  topicUrl: string;
  /** An access token, or `user:password`. */
  login?: string;
}

/** The part of ntfy's JSON message that we use. */
export interface Notice {
  title: string;
  message: string;
  click?: string;
  priority?: number;
  /** A second message with the same one replaces the first on the phone. */
  sequence_id?: string;
  actions?: { action: "http"; label: string; url: string; method: "POST"; body: string; clear: true }[];
}

export function parseTopicUrl(typed: string): string {
  const url = URL.parse(typed.includes("://") ? typed.trim() : `https://${typed.trim()}`);
  if (url?.username || url?.password || url?.search) {
    throw new InboxError("invalid", "Give the topic's address alone. For a login, add --login and type it unseen.");
  }
  const path = url?.pathname.replace(/\/+$/, "") ?? "";
  if (url && /^https?:$/.test(url.protocol) && /\/[\w-]{1,64}$/.test(path)) return url.origin + path;
  throw new InboxError("invalid", `"${excerpt(typed, 60)}" is not a topic. Write it as https://ntfy.sh/your-topic.`);
}

async function ask(url: URL | string, login: string | undefined, body?: object, method = body ? "POST" : "GET") {
  const authorization = login?.includes(":") ? `Basic ${Buffer.from(login).toString("base64")}` : `Bearer ${login}`;
  try {
    const response = await fetch(url, {
      method,
      headers: login ? { authorization } : {},
      body: body && JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(REQUEST_MS),
    });
    return { status: response.status, text: await response.text() };
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error);
    throw new InboxError("unavailable", `Cannot reach ntfy at ${new URL(url).origin} (${cause}). Check the address.`);
  }
}

const isDenied = (status: number): boolean => status === 401 || status === 403;

/** Whether a stranger who knew the topic's name would be turned away. Asked each time, because it can change. */
export const isPrivate = async ({ topicUrl }: Topic): Promise<boolean> =>
  isDenied((await ask(`${topicUrl}/auth`, undefined)).status);

/** Whether ntfy took a message whose receipt never reached us. A login that may not read cannot tell. */
export async function holds({ topicUrl, login }: Topic, sequence: string): Promise<boolean> {
  const { status, text } = await ask(`${topicUrl}/json?poll=1`, login);
  return status === 200 && text.includes(`"sequence_id":"${sequence}"`);
}

/** As JSON to the server's root, because a header cannot hold an emoji. */
export async function publish({ topicUrl, login }: Topic, notice: Notice): Promise<void> {
  const { status, text } = await ask(new URL(".", topicUrl), login, { topic: topicUrl.split("/").at(-1), ...notice });
  if (status === 200 && text.includes('"event":"message"')) return;
  const wayOut = isDenied(status)
    ? "Give it a login that may write: agent-inbox push setup --login"
    : "Check the topic's address.";
  const why = [status, excerpt(/"error":"([^"]*)"/.exec(text)?.[1] ?? "", 120)].join(" ").trim();
  throw new InboxError("unavailable", `ntfy did not take the push (${why}). ${wayOut}`);
}

/** Takes a message off the phone. It throws only if trying again may help: ntfy before 2.16 cannot do this, and says 404. */
export async function remove({ topicUrl, login }: Topic, sequence: string): Promise<void> {
  const { status } = await ask(`${topicUrl}/${sequence}`, login, undefined, "DELETE");
  if (status !== 429 && status < 500) return;
  throw new InboxError("unavailable", `ntfy did not remove an old push (${status}). It will be asked again.`);
}
