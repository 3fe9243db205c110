import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { get } from "node:https";
import { Readable } from "node:stream";
import { RequestFilteringHttpsAgent } from "request-filtering-agent";

/** Where a client's metadata document may come from. Its address is a stranger's choice. */
export interface Documents {
  isEnabled: boolean;
  fetch(address: string | URL | Request, init?: RequestInit): Promise<Response>;
}

/**
 * By default any public host, and no private or loopback address, whatever its name. `AGENT_INBOX_CLIENT_HOSTS` lists
 * the only hosts to fetch from, and those may be private. `none` leaves clients to register.
 */
export function documentsFrom(setting = ""): Documents {
  const hosts: string[] | null = setting.toLowerCase().match(/[^\s,]+/g);
  const agent = new RequestFilteringHttpsAgent({ allowPrivateIPAddress: hosts !== null });
  return {
    isEnabled: hosts?.join() !== "none",
    // The global `fetch` takes no agent. This follows no redirect, and the provider bounds the time and the size.
    async fetch(address, init) {
      const url = new URL(String(address));
      if (hosts && !hosts.includes(url.hostname))
        throw new Error(`${url.hostname} is not in AGENT_INBOX_CLIENT_HOSTS.`);
      const headers = { accept: "application/json", "user-agent": "agent-inbox" };
      const request = get(url, { agent, headers, signal: init?.signal ?? undefined });
      const [response] = (await once(request, "response")) as [IncomingMessage];
      request.on("error", () => undefined);
      if (response.statusCode !== 200) {
        request.destroy();
        throw new Error(`${url.hostname} answered ${response.statusCode}.`);
      }
      const caching = { "cache-control": response.headers["cache-control"] ?? "" };
      return new Response(Readable.toWeb(response) as ReadableStream, { headers: caching });
    },
  };
}
