// The server stamps the forms of a page, and takes the same stamp with the same fields for the same press.
// This stamps the forms that other scripts put in, and those that they clear for another use.

const FIELD = "once";

function stamp(form: HTMLFormElement): void {
  form.querySelector(`[name="${FIELD}"]`)?.remove();
  const value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: FIELD, value }));
}

function stampOn(event: "submit" | "reset", needs: (form: HTMLFormElement) => boolean): void {
  const listener = ({ target }: Event) => {
    if (target instanceof HTMLFormElement && target.method === "post" && needs(target)) stamp(target);
  };
  addEventListener(event, listener, { capture: true });
}

stampOn("submit", (form) => !form.elements.namedItem(FIELD));
stampOn("reset", () => true);

export {};
