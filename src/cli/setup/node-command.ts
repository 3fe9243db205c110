/** Chooses the command by which a host starts Node, so that it still works after this version of Node is uninstalled. */
import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { onPath } from "../../local/programs.ts";

/** Where npx, pnpm dlx, yarn dlx and bunx unpack a package, and where fnm links Node for one shell. */
const TEMPORARY_FOLDER = /[\\/](?:_npx|dlx|dlx-\w+|bunx-[^\\/]+|fnm_multishells)[\\/]/;

export const isTemporary = (path: string): boolean => TEMPORARY_FOLDER.test(path);

/** A folder that is named for one version, as in `~/.nvm/versions/node/v22.1.0/`. */
const VERSION_FOLDER = /^.*[\\/]v?\d+\.\d+\.\d+(?:_\d+)?[\\/]/;

/** For each version manager, how to get from a version's own path to a link that the manager keeps up to date. */
const MANAGED_LINKS: Record<string, [versionPath: RegExp, link: string]> = {
  Homebrew: [/\/Cellar\/([^/]+)\/[^/]+\//, "/opt/$1/"],
  fnm: [/([\\/])node-versions[\\/][^\\/]+[\\/]installation/, "$1aliases$1default"],
  mise: [/\/installs\/node\/[^/]+\//, "/installs/node/latest/"],
};

/** The script, in the package, that runs another installed version when the one that it is given is gone. */
export const FIND_NODE = "launcher/find-node.sh";

/**
 * The command for the Node at `execPath`, which is to run the package at `root`. It is a link to that Node if there is
 * one that outlives it. nvm, Volta and asdf keep none, so there it is our script. Their shims would not do: a shim picks
 * the version that each project pins, which may be too old or not installed.
 */
export function nodeCommandOf(execPath: string, root: string): string[] {
  const links = Object.values(MANAGED_LINKS).map(([versionPath, link]) => execPath.replace(versionPath, link));
  const lasting = [...onPath("node"), ...links].find(
    (path) =>
      isAbsolute(path) &&
      !isTemporary(path) &&
      !VERSION_FOLDER.test(path) &&
      existsSync(path) &&
      realpathSync(path) === execPath,
  );
  if (lasting) return [lasting];
  const versionFolder = VERSION_FOLDER.exec(execPath)?.[0];
  // A package that was installed into the version's folder goes with it, and the script would go too.
  if (process.platform === "win32" || !versionFolder || root.startsWith(versionFolder)) return [execPath];
  return ["/bin/sh", join(root, FIND_NODE), execPath];
}
