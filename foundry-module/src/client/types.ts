import type * as wire from "./protocol";

export type View = wire.View;
export type Step = wire.Command["steps"][number];
export type Changes = wire.Result | wire.Update;
export type Reply = wire.Received["reply"];

type Unsigned<Message> = Message extends unknown ? Omit<Message, "id" | "preview"> : never;
export type Request = Exclude<wire.Sent["request"], wire.Hello>;
export type Revision = Unsigned<
  wire.Undo | wire.Redo | wire.ReplaceRoll | wire.Recast | wire.Withdraw
>;
export type Query = Unsigned<Exclude<Request, { type: "command" | Revision["type"] }>>;

export interface Creature {
  id: string;
  view: View;
  details: wire.Details;
  /** Oldest first. */
  injuries: wire.Injury[];
}
