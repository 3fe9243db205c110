import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../inbox/error.ts";
import { revisions } from "./session.ts";

/** The hook with which views load data from the server and keep it current. */

export interface Remote<Value> {
  value?: Value;
  fault?: string;
}

/**
 * Loads a value now, and again whenever `feed` or `key` changes. The previous value stays until the new one arrives.
 */
export function useRemote<Value>(feed: string, load: () => Promise<Value>, key = ""): Remote<Value> {
  const [remote, setRemote] = useState<Remote<Value>>({});
  const [isLoading, setLoading] = useState(false);
  const [loaded, setLoaded] = useState<unknown[]>();
  const wanted = [revisions.value[feed], key];

  // Run one load at a time, so that a busy feed costs one request for each round trip and no result is discarded.
  useEffect(() => {
    if (isLoading || (loaded && wanted.every((part, index) => part === loaded[index]))) return;
    setLoading(true);
    setLoaded(wanted);
    load()
      .then(
        (value) => setRemote({ value }),
        (error) => setRemote(({ value }) => ({ value, fault: messageOf(error) })),
      )
      .finally(() => setLoading(false));
  });
  return remote;
}
