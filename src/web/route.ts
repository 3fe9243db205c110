import { signal } from "@preact/signals";

/** The address's fragment, which names the current view. A fragment needs no server routes and works under any prefix. */
export const hash = signal(location.hash);

addEventListener("hashchange", () => {
  hash.value = location.hash;
  scrollTo(0, 0);
});
