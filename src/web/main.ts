import { http, MOUNT } from "./http.ts";
import { start } from "./shell.tsx";
import { offerTools } from "./webmcp.ts";

start(http);
offerTools();

/** The one script address that the page's policy lets it make. */
const policy = { createScriptURL: (_: string) => new URL("worker.js", MOUNT).href };
const { trustedTypes } = window as {
  trustedTypes?: { createPolicy(name: string, rules: typeof policy): typeof policy };
};
const worker = (trustedTypes?.createPolicy("worker", policy) ?? policy).createScriptURL("");
navigator.serviceWorker?.register(worker).catch(() => undefined);
