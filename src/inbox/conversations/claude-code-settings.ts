/** Reads from Claude Code's settings the folders in which its agent may write without asking. */

interface Settings {
  permissions?: { additionalDirectories?: unknown };
  sandbox?: { filesystem?: { allowWrite?: unknown } };
}

/** Its additional working folders and its sandbox's writable folders, as absolute paths that may still hold `..`. */
export function writableFoldersIn(settings: unknown, base: { home: string; projectFolder: string }): string[] {
  const { permissions, sandbox } = (settings ?? {}) as Settings;
  return [permissions?.additionalDirectories, sandbox?.filesystem?.allowWrite]
    .flat()
    .filter((path) => typeof path === "string")
    .map((path) => {
      // A pattern counts as the whole folder in which it starts.
      const folder = path.replace(/[^/]*\*.*$/s, "").replace(/^\/\//, "/");
      if (/^~(?:\/|$)/.test(folder)) return base.home + folder.slice(1);
      return /^(?:[/\\]|[A-Za-z]:)/.test(folder) ? folder : `${base.projectFolder}/${folder}`;
    });
}
