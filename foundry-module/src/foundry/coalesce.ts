/** Returns a function that has `work` done later, once for all the calls made until then. */
export function coalesce(work: () => void, later: (run: () => void) => void = queueMicrotask) {
  let isDue = false;
  return (): void => {
    if (isDue) return;
    isDue = true;
    later(() => {
      isDue = false;
      work();
    });
  };
}
