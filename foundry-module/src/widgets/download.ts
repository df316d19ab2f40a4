/** Saves `content` as a file named after `title`. A popped-out window has its own `page`. */
export function download(page: Document, title: string, ending: string, content: Blob): void {
  const link = page.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = `${title.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "bleedout"}.${ending}`;
  link.click();
  URL.revokeObjectURL(link.href);
}
