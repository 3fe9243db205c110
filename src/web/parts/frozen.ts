/** Hooks that keep part of the page as it was, so that nothing moves while the person is aiming at it. */

import type { RefObject } from "preact";
import { useRef } from "preact/hooks";

/** Returns `value`, or while `isFrozen` the last value from before. */
export function useFrozen<Value>(value: Value, isFrozen: boolean): Value {
  const last = useRef(value);
  if (!isFrozen) last.current = value;
  return last.current;
}

/**
 * While `isFrozen`, returns the height that the element had just before, as a CSS length. The height is forgotten when
 * `layout` changes, as when the person folds a card.
 */
export function useFrozenHeight(
  element: RefObject<HTMLElement | null>,
  isFrozen: boolean,
  layout: unknown,
): string | undefined {
  const last = useRef<{ isFrozen: boolean; layout: unknown; height?: string }>({ isFrozen, layout });
  let { height } = last.current;
  if (!isFrozen || layout !== last.current.layout) height = undefined;
  // During a render the element still has its old content.
  else if (!last.current.isFrozen && element.current) height = `${element.current.getBoundingClientRect().height}px`;
  last.current = { isFrozen, layout, height };
  return height;
}
