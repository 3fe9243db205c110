import { isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import { InboxError } from "../inbox/error.ts";
import { excerpt } from "../inbox/text.ts";

/** The addresses at which the server listens and is reached. */
export interface Address {
  /** Where others reach the server. It ends with a slash, so `new URL("api/events", publicUrl)` keeps the prefix. */
  publicUrl: URL;
  /** Where it listens. */
  localUrl: URL;
  /** The path under which it is served, such as `/inbox`, or an empty string. */
  prefix: string;
  /** The host names that it accepts in a request's Host header. */
  hostnames: ReadonlySet<string>;
}

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const WILDCARD_HOSTS = ["0.0.0.0", "::"];

const bracketed = (host: string): string => (isIPv6(host) ? `[${host}]` : host);

export const isLoopback = ({ hostname }: URL): boolean => LOOPBACK.includes(hostname);

export function parsePublicUrl(text: string): URL {
  const url = URL.parse(text.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || !/^[\w./~-]*$/.test(url.pathname)) {
    throw new InboxError(
      "invalid",
      `"${excerpt(text.replace(/\/\/.*@/s, "//"), 60)}" will not do as the public URL. Write it as https://host or https://host/prefix.`,
    );
  }
  return new URL(url.origin + `${url.pathname}/`.replace(/\/+/g, "/"));
}

export function addressOf(host: string, port: number, publicUrl?: URL): Address {
  const isWildcard = WILDCARD_HOSTS.includes(host);
  const localUrl = new URL(`http://${isWildcard ? "127.0.0.1" : bracketed(host)}:${port}/`);
  localUrl.pathname = publicUrl?.pathname ?? "/";
  const own = isWildcard ? Object.values(networkInterfaces()).flatMap((each) => each ?? []) : [];
  return {
    localUrl,
    publicUrl: publicUrl ?? localUrl,
    prefix: localUrl.pathname.slice(0, -1),
    hostnames: new Set([
      ...LOOPBACK,
      ...own.map(({ address }) => bracketed(address)),
      localUrl.hostname,
      (publicUrl ?? localUrl).hostname,
    ]),
  };
}
