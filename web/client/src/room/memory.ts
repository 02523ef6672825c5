// What the browser keeps over a reload. Storage may be forbidden, and play does not need it.

/** A named value in this tab's storage, or in that of all tabs. */
export function memory<T>(scope: "sessionStorage" | "localStorage", name: string) {
  const key = `herna.${name}`;
  return {
    read(): T | undefined {
      try {
        return JSON.parse(globalThis[scope].getItem(key) ?? "");
      } catch {
        return undefined;
      }
    },
    /** Forgets the value if given none. */
    write(value?: T): void {
      try {
        if (value === undefined) globalThis[scope].removeItem(key);
        else globalThis[scope].setItem(key, JSON.stringify(value));
      } catch {
        // It then lasts as long as the page.
      }
    },
  };
}
