/** The service worker. It caches the page, never any data, so that the installed app can open offline and say so. */

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const CACHE = "agent-inbox";
const HOME = new URL(".", location.href).href;
const on = (name: string, listener: (event: WorkerEvent) => void) => addEventListener(name, listener as EventListener);

/** The server names the files in this script's first line, so a new release installs a new worker. */
declare const SHELL: string[];

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) if (request.url.startsWith(HOME)) await cache.delete(request);
  await cache.addAll([HOME, ...SHELL]);
}

/** How long to wait before using the cache. Away from its private network, a request hangs and does not fail. */
const NETWORK_TIMEOUT_MS = 3000;

async function fetchOrUseCache(request: Request): Promise<Response> {
  const fetching = fetch(request);
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS));
  // A failed fetch is expected when offline. With nothing cached, the last line passes its error on.
  const response = await Promise.race([fetching.catch(() => undefined), timeout]);
  if (response && response.status < 500) return response;
  return (await caches.match(request, { ignoreVary: true })) ?? fetching;
}

on("install", (event) => event.waitUntil(install()));
on("fetch", (event) => {
  const url = event.request.url.replace(/#.*/, "");
  if (url === HOME || url.startsWith(`${HOME}assets/`)) event.respondWith(fetchOrUseCache(event.request));
});

export {};
