import type { ServiceClient } from "../client/client";
import type { Manifest, TrackStep } from "../client/protocol";

export const TABS = ["creatures", "triage", "downtime", "history", "settings"] as const;
export type Tab = (typeof TABS)[number];
export type Filter = "all" | "combat" | "players" | "wounded" | "unread";

export const SECTIONS = ["act", "odds", "injuries", "overrule", "sheet", "history"] as const;
export type Section = (typeof SECTIONS)[number];

/** What Foundry or the service's page provides to the panel. */
export interface PanelHost {
  /** Where the GM's changes go. In Foundry that is the table, which first sends any waiting hits. */
  sender: Pick<ServiceClient, "command" | "revise">;
  /** The game has no Foundry, so the GM adds creatures and passes time in the panel. */
  standalone: boolean;
  tabChanged?(tab: Tab): void;
  /** The world's roll tables. `read` gives one as Foundry would export it. */
  rollTables?: { list(): [id: string, name: string][]; read(id: string): Promise<unknown> };
  /** Whether an injury can set a condition of this name in the game system. */
  hasCondition?(name: string): boolean;
  /** Brings a creature's token into view. */
  showToken?(id: string): void;
  /** A creature's sheet as a ruleset would read it from its actor. */
  readSheet?(id: string, manifest: Manifest): TrackStep["sheet"] | null;
  /** The address of a creature's picture. */
  portrait?(id: string): string | undefined;
}

/** A tab, or one creature's details, perhaps with the form of one of its steps open. */
export type Place =
  { tab: Tab } | { creature: string; section?: Section; form?: string; filter?: Filter };
