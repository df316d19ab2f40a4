import { anything, array, number, requiredString, schema, string } from "../common/fields.js";
import { Document } from "./document.js";

/** Foundry keeps the results as embedded documents. Here they are only the data of those. */
export class RollTable extends Document {
  static documentName = "RollTable";

  static defineSchema() {
    const result = schema({
      type: string("text"),
      name: string(),
      description: string(),
      documentUuid: anything(),
      weight: number(1),
      range: array(number()),
    });
    return { name: requiredString(), formula: string(), results: array(result) };
  }
}
