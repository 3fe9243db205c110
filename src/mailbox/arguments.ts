import * as z from "zod";
import { InboxError } from "../inbox/error.ts";
import { NAME } from "../inbox/team.ts";
import { excerpt } from "../inbox/text.ts";
import { MAILBOX_LIMITS } from "./limits.ts";
import { isReserved } from "./names.ts";

/** `User` is the person too, so that no agent can pass for them. */
export const name = z
  .string()
  .trim()
  .regex(NAME, `must be 1 to ${MAILBOX_LIMITS.name} letters, digits, dots, dashes or underscores`)
  .overwrite((given) => (isReserved(given.toLowerCase()) ? given.toLowerCase() : given));

/** The name that `--agent` or `AGENT_INBOX_AGENT` binds a visitor to. */
export function boundName(setting: string | undefined): string | undefined {
  if (!setting?.trim()) return undefined;
  const { data } = name.safeParse(setting);
  if (data && !isReserved(data)) return data;
  throw new InboxError(
    "invalid",
    `No agent can be called "${excerpt(setting, 60)}". Use letters, digits, dots, dashes or underscores, and neither user nor inbox.`,
  );
}
