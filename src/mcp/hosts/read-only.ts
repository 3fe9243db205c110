/**
 * Decides whether a conversation's prompts may only be shown, and not allowed, from the inbox. That is so when its
 * agent can write in the inbox folder, and could answer them itself. The hooks and `doctor` share this.
 */
import { readOnlyReasonFor } from "../../inbox/conversations/identity.ts";
import { withForwardSlashes } from "../../inbox/project.ts";
import { realPathOf } from "../../inbox/repositories/discover.ts";
import { nodeDisk } from "../../local/disk.ts";
import { localFolder } from "../../local/store.ts";
import type { McpHost } from "./table.ts";

const realPath = (path: string): Promise<string> => realPathOf(nodeDisk, withForwardSlashes(path));

/** Why nothing may be allowed or told from outside, for an agent that was started in `root` and may write in `others`. */
export async function readOnlyReasonIn(host: McpHost, root: string, others: (string | undefined)[]) {
  const writable = new Set([root, ...others, ...(host.hooks?.writableFolders?.(root) ?? [])]);
  const folders = [...writable].filter((folder) => folder !== undefined);
  return readOnlyReasonFor(await realPath(localFolder()), await Promise.all(folders.map(realPath)));
}
