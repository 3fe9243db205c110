/** The installed app opens with no network, to say that it is offline. Only the page is kept, never any data. */

interface Occasion extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const CACHE = "agent-inbox";
const HOME = new URL(".", location.href).href;
const on = (name: string, listener: (occasion: Occasion) => void) => addEventListener(name, listener as EventListener);

/** The server names the files in this script's first line, so a new release installs a new worker. */
declare const SHELL: string[];

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) if (request.url.startsWith(HOME)) await cache.delete(request);
  await cache.addAll([HOME, ...SHELL]);
}

/** Away from its private network, a request does not fail: it hangs. */
const PATIENCE_MS = 3000;

async function fetchOrRecall(request: Request): Promise<Response> {
  const fetching = fetch(request);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fetching.catch(() => undefined), late]);
  if (response && response.status < 500) return response;
  return (await caches.match(request, { ignoreVary: true })) ?? fetching;
}

on("install", (occasion) => occasion.waitUntil(install()));
on("fetch", (occasion) => {
  const url = occasion.request.url.replace(/#.*/, "");
  if (url === HOME || url.startsWith(`${HOME}assets/`)) occasion.respondWith(fetchOrRecall(occasion.request));
});

export {};
