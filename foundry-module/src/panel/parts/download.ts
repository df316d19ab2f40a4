/** Saves a file from the window that holds `source`, which may be a popped-out one. */
export function downloadYaml(source: Element, name: string, fallback: string, text: string): void {
  const link = source.ownerDocument.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  link.download = `${name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? fallback}.yaml`;
  link.click();
  URL.revokeObjectURL(link.href);
}
