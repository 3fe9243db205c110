import { signal } from "@preact/signals";

/** The page's place is in the fragment, so it needs nothing from a server and works under any prefix. */
export const hash = signal(location.hash);

addEventListener("hashchange", () => {
  hash.value = location.hash;
  scrollTo(0, 0);
});
