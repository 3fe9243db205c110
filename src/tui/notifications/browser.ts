/** Opens a notification's link in the person's browser. */
import { spawn } from "node:child_process";
import { debugError } from "../../inbox/debug.ts";
import { SECOND } from "../../inbox/limits.ts";

/** The command that opens a link. There is none over SSH, where this machine's browser is not the person's. */
function opener({ SSH_CONNECTION, SSH_TTY, WAYLAND_DISPLAY, DISPLAY } = process.env): string[] {
  if (SSH_CONNECTION || SSH_TTY) return [];
  if (process.platform === "darwin") return ["open"];
  if (process.platform === "win32") return ["rundll32", "url.dll,FileProtocolHandler"];
  return WAYLAND_DISPLAY || DISPLAY ? ["xdg-open"] : [];
}

/** Opens a web link in the person's browser. False if there is none. */
export async function openInBrowser(link: string): Promise<boolean> {
  const [program, ...args] = opener();
  if (!program) return false;
  return new Promise((resolve) => {
    const child = spawn(program, [...args, link], { stdio: "ignore", detached: true });
    child.on("exit", (code) => resolve(code === 0));
    child.on("error", (error) => {
      debugError("open the browser", error);
      resolve(false);
    });
    child.unref();
    // If the command had to start the browser, it does not exit until the browser does.
    setTimeout(resolve, SECOND / 2, true);
  });
}
