import { spawn } from "node:child_process";
import { SECOND } from "../../inbox/limits.ts";

/** Over SSH, this machine's browser is not the one in front of the person. */
function opener({ SSH_CONNECTION, SSH_TTY, WAYLAND_DISPLAY, DISPLAY } = process.env): string[] {
  if (SSH_CONNECTION || SSH_TTY) return [];
  if (process.platform === "darwin") return ["open"];
  if (process.platform === "win32") return ["rundll32", "url.dll,FileProtocolHandler"];
  return WAYLAND_DISPLAY || DISPLAY ? ["xdg-open"] : [];
}

/** `link` must be a web link. False if there is no browser to show it. */
export async function openInBrowser(link: string): Promise<boolean> {
  const [program, ...args] = opener();
  if (!program) return false;
  return new Promise((resolve) => {
    const child = spawn(program, [...args, link], { stdio: "ignore", detached: true });
    child.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0));
    child.unref();
    // An opener that had to start the browser lasts as long as that does.
    setTimeout(resolve, SECOND / 2, true);
  });
}
