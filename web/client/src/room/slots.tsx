import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { OpenTable } from "./state/table";

/** The places where an extension can put a component, and what the component is given. */
interface Slots {
  /** Above the lobby and the tables, always. */
  banner: object;
  /** In the room's bar, after the views. */
  bar: object;
  /** Beside Quick game and New table. */
  "lobby-actions": object;
  /** In the notice shown while quick pairing looks for an opponent. */
  seeking: object;
  /** On the card over the board, while this person sits alone at a table. */
  "table-waiting": { table: OpenTable };
  /** Among the small buttons in a table's heading; use <IconButton>. */
  "table-head": { table: OpenTable };
  /** Among the buttons under the clocks; use <Action>. */
  "table-actions": { table: OpenTable };
  /** At the top of the table's Info tab. */
  "table-info": { table: OpenTable };
}

const fillings = signal<{ [Name in keyof Slots]?: ComponentType<Slots[Name]>[] }>({});

export function fill<Name extends keyof Slots>(name: Name, component: ComponentType<Slots[Name]>): void {
  fillings.value = { ...fillings.value, [name]: [...(fillings.value[name] ?? []), component] };
}

export function Slot<Name extends keyof Slots>({ name, ...props }: { name: Name } & Slots[Name]) {
  const components = (fillings.value[name] ?? []) as ComponentType<object>[];
  return (
    <>
      {components.map((Component, index) => (
        <Component key={index} {...props} />
      ))}
    </>
  );
}

export interface Tab {
  /** The value of `view` that shows the tab. */
  id: string;
  label: string;
  Content: ComponentType;
}

/** Whole views beside the lobby, each with a button in the room's bar. */
export const tabs = signal<Tab[]>([]);

/** Adds a tab, or replaces the one with the same id. */
export function addTab(tab: Tab): void {
  tabs.value = [...tabs.value.filter(({ id }) => id !== tab.id), tab];
}
