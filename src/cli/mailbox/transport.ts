import { ignoreError } from "../../inbox/debug.ts";
import { InboxError } from "../../inbox/error.ts";
import { excerpt } from "../../inbox/text.ts";
import type { Installation } from "../../local/installation.ts";
import { warn } from "../output.ts";
import { serve, startServer } from "../serve.ts";

/**
 * Starts the server if `MAILBOX_TRANSPORT` asks for it, and says whether standard input is to be served.
 * With `both`, standard output is the protocol's, and the server lasts as long as the client does.
 */
export async function openTransport(installation: Installation): Promise<{ hasStdio: boolean }> {
  const transport = process.env.MAILBOX_TRANSPORT?.trim().toLowerCase() || "stdio";
  if (transport === "http") await serve(installation, {});
  else if (transport === "both") {
    // Of several agents with this setting, the first has the port. The others go on over the same database.
    const starting = startServer(installation, {});
    starting.then(({ localUrl }) => warn(`Serving at ${localUrl}`), warn);
    const stop = () => starting.then((server) => server.stop()).catch(ignoreError("stop the mailbox's server"));
    process.stdin.once("end", stop).once("close", stop);
  } else if (transport !== "stdio") {
    throw new InboxError("invalid", `MAILBOX_TRANSPORT is "${excerpt(transport, 40)}". Set it to stdio, http or both.`);
  }
  return { hasStdio: transport !== "http" };
}
