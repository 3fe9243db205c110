import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../inbox/error.ts";
import { revisions } from "./session.ts";

export interface Remote<Value> {
  value?: Value;
  fault?: string;
}

/** Loads now, and again whenever `feed` or `key` changes. What was loaded stays up meanwhile. */
export function useRemote<Value>(feed: string, load: () => Promise<Value>, key = ""): Remote<Value> {
  const [remote, setRemote] = useState<Remote<Value>>({});
  const [isLoading, setLoading] = useState(false);
  const [loaded, setLoaded] = useState<unknown[]>();
  const wanted = [revisions.value[feed], key];

  // One load at a time: a busy feed then costs a request for each round trip, and none is thrown away.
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
