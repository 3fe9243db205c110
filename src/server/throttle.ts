/** Limits how often `onChange` runs: it is called `ms` after a trigger, once for all the triggers in that time. */
export function throttle(ms: number, onChange: () => void) {
  let timer: NodeJS.Timeout | undefined;
  return {
    trigger(): void {
      timer ??= setTimeout(() => {
        timer = undefined;
        onChange();
      }, ms);
    },
    stop: () => clearTimeout(timer),
  };
}
