import { read } from "./api";

/** A result that stands for a document, such as an item, has its words there. */
async function descriptionAt(uuid: string): Promise<string | undefined> {
  const linked = await fromUuid(uuid as never);
  const paths = ["system.description.value", "system.description", "text.content", "description"];
  return paths.map((path) => read(linked, path)).find((text) => typeof text === "string");
}

/** The world's roll tables. */
export const rollTables = {
  list: (): [id: string, name: string][] =>
    game.tables.contents
      .map(({ id, name }): [string, string] => [id, name])
      .sort(([, a], [, b]) => a.localeCompare(b)),

  /** In the shape of an exported file. */
  async read(id: string): Promise<unknown> {
    const table = game.tables.get(id)?.toObject();
    for (const result of table?.results ?? []) {
      if (result.documentUuid)
        result.description ||= (await descriptionAt(result.documentUuid)) ?? "";
    }
    return table;
  },
};
