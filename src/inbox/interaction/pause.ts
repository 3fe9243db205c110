/**
 * The pause after something moves. A key or a tap that comes just after a move was aimed at what was there before,
 * so it must do nothing.
 */

/** Longer than a double click, and than the delay before a held key repeats (660 ms in X11, less elsewhere). */
export const PAUSE_MS = 700;

export const KEY_IGNORED = "The selection had just moved, so that key did nothing.";
export const PASTE_IGNORED = "Pasted text is never taken as keys.";
export const PRESS_IGNORED = "The list had just moved, so that press did nothing.";
export const CLICK_IGNORED = "The list had just moved, so that click did nothing.";

/** How long the pause that began at `start` still lasts. A clock that was set back ends it. */
export const pauseLeft = (start: number | undefined, now: number): number =>
  start === undefined || now < start ? 0 : Math.max(0, start + PAUSE_MS - now);

/** Decides whether a click or a tap counts, from how long its target has been where it is. */
export interface PointerGuard {
  /**
   * Records where each target is drawn. A position is any value that changes when the target moves, such as a line
   * or a pixel offset. With `isExpected` no pause starts: use it for a layout that the person asked for and awaits.
   */
  drawn(positions: Iterable<readonly [id: string, position: string | number]>, now: number, isExpected?: boolean): void;
  /** False if the target is not drawn, or appeared or moved less than `PAUSE_MS` before `pressedAt`. */
  allows(id: string, pressedAt: number): boolean;
}

export function createPointerGuard(): PointerGuard {
  let targets = new Map<string, { position: string | number; movedAt?: number }>();
  return {
    drawn(positions, now, isExpected = false) {
      const before = targets;
      targets = new Map();
      for (const [id, position] of positions) {
        const last = before.get(id);
        targets.set(id, last?.position === position ? last : { position, movedAt: isExpected ? undefined : now });
      }
    },
    allows(id, pressedAt) {
      const target = targets.get(id);
      if (target?.movedAt === undefined) return target !== undefined;
      // A target that moved after the finger came down is refused too.
      return Math.abs(pressedAt - target.movedAt) >= PAUSE_MS;
    },
  };
}

/** Tells a held key from separate presses, where the host does not say. Call it for every key, in order. */
export function createRepeatDetector(): (key: string, now: number) => boolean {
  let last: { key: string; at: number } | undefined;
  return (key, now) => {
    const isRepeat = last?.key === key && pauseLeft(last.at, now) > 0;
    last = { key, at: now };
    return isRepeat;
  };
}
