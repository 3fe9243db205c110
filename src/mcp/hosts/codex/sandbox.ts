/** Works out whether a Codex sandbox lets its agent write in the inbox folder, and so answer its own prompts. */

import { readOnlyReasonFor } from "../../../inbox/conversations/identity.ts";
import { realPathOf } from "../../../inbox/repositories/discover.ts";
import { nodeDisk } from "../../../local/disk.ts";
import { localFolder } from "../../../local/store.ts";
import type { Sandbox } from "./protocol.ts";

const NO_SANDBOX = "This agent has full access, so it may write in the inbox folder without asking.";

const realPath = (path: string): Promise<string> => realPathOf(nodeDisk, path);

/** Why nothing may be allowed or told from outside, if that is so. `workspace` is the thread's own folders. */
export async function sandboxReadOnlyReason(sandbox: Sandbox, workspace: string[]): Promise<string | undefined> {
  const { type, writableRoots = [], excludeSlashTmp, excludeTmpdirEnvVar } = sandbox;
  if (type !== "readOnly" && type !== "workspaceWrite") return NO_SANDBOX;
  const temporary = [!excludeSlashTmp && "/tmp", !excludeTmpdirEnvVar && process.env.TMPDIR];
  const roots = [...workspace, ...(type === "workspaceWrite" ? [...writableRoots, ...temporary] : [])];
  const realRoots = await Promise.all(roots.flatMap((root) => (root ? realPath(root) : [])));
  return readOnlyReasonFor(await realPath(localFolder()), realRoots);
}
