import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { get } from "node:https";
import { Readable } from "node:stream";
import { RequestFilteringHttpsAgent } from "request-filtering-agent";
import { ignoreError } from "../../inbox/debug.ts";

/** Fetches OAuth client metadata documents. Anyone can choose their URLs, so the hosts are restricted. */

/** Whether metadata documents are accepted, and the function that fetches one. */
export interface ClientDocumentFetcher {
  isEnabled: boolean;
  fetch(address: string | URL | Request, init?: RequestInit): Promise<Response>;
}

/**
 * Creates the fetcher for the setting `AGENT_INBOX_CLIENT_HOSTS`. By default it fetches from any public host, and from
 * no private or loopback address. The setting lists the only hosts to fetch from, which may be private. With `none`,
 * clients must register.
 */
export function createDocumentFetcher(setting = ""): ClientDocumentFetcher {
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
      request.on("error", ignoreError("fetch a client metadata document"));
      if (response.statusCode !== 200) {
        request.destroy();
        throw new Error(`${url.hostname} answered ${response.statusCode}.`);
      }
      const caching = { "cache-control": response.headers["cache-control"] ?? "" };
      return new Response(Readable.toWeb(response) as ReadableStream, { headers: caching });
    },
  };
}
