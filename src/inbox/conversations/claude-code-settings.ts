/** Reads from Claude Code's settings the folders in which its agent may write without asking. */
import { withForwardSlashes } from "../project.ts";

interface Settings {
  permissions?: { additionalDirectories?: unknown };
  sandbox?: { enabled?: unknown; filesystem?: { allowWrite?: unknown } };
}

/**
 * Its additional working folders and its sandbox's writable folders, as absolute paths that may still hold `..`.
 * `layers` are the contents of its settings files, which add up.
 */
export function writableFoldersIn(layers: unknown[], base: { home: string; projectFolder: string }): string[] {
  const settings = layers.map((layer) => (layer ?? {}) as Settings);
  const isSandboxed = settings.some(({ sandbox }) => sandbox?.enabled);
  return settings
    .flatMap(({ permissions, sandbox }) => [
      permissions?.additionalDirectories,
      isSandboxed && sandbox?.filesystem?.allowWrite,
    ])
    .flat()
    .filter((path) => typeof path === "string")
    .map((path) => {
      // A pattern counts as the whole folder in which it starts.
      const folder = withForwardSlashes(path)
        .replace(/[^/]*[*?].*$/s, "")
        .replace(/^\/\//, "/");
      if (/^~(?:\/|$)/.test(folder)) return base.home + folder.slice(1);
      return /^(?:[/\\]|[A-Za-z]:)/.test(folder) ? folder : `${base.projectFolder}/${folder}`;
    });
}
