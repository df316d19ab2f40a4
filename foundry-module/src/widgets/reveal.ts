/** For `ref` on something that has just appeared. A drawer comes into view with its row. */
export function reveal(element: Element | undefined): void {
  queueMicrotask(() => (element?.closest("li") ?? element)?.scrollIntoView({ block: "nearest" }));
}
