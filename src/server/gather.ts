/** Calls `onChange` `ms` after a nudge, once for all the nudges that come meanwhile. */
export function gather(ms: number, onChange: () => void) {
  let timer: NodeJS.Timeout | undefined;
  return {
    nudge(): void {
      timer ??= setTimeout(() => {
        timer = undefined;
        onChange();
      }, ms);
    },
    stop: () => clearTimeout(timer),
  };
}
