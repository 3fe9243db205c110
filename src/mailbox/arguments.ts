import * as z from "zod";
import { InboxError } from "../inbox/error.ts";
import { NAME } from "../inbox/team.ts";
import { excerpt } from "../inbox/text.ts";
import { MAILBOX_LIMITS } from "./limits.ts";
import { isReserved } from "./names.ts";

/** Validates agents' names, in tool arguments and in settings. */

/** The schema of a name. It lower-cases reserved names, so that no agent can pose as the person by writing `User`. */
export const name = z
  .string()
  .trim()
  .regex(NAME, `must be 1 to ${MAILBOX_LIMITS.name} letters, digits, dots, dashes or underscores`)
  .overwrite((given) => (isReserved(given.toLowerCase()) ? given.toLowerCase() : given));

/** Validates the name that `--agent` or `AGENT_INBOX_AGENT` binds a caller to. */
export function boundName(setting: string | undefined): string | undefined {
  if (!setting?.trim()) return undefined;
  const { data } = name.safeParse(setting);
  if (data && !isReserved(data)) return data;
  throw new InboxError(
    "invalid",
    `No agent can be called "${excerpt(setting, 60)}". Use letters, digits, dots, dashes or underscores, and neither user nor inbox.`,
  );
}
