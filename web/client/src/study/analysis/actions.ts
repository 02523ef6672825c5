// How actions are spelled: "h8", "pass", and under an opening rule "choose:black", "declare:5", "offer:g7" and "pick:g7".

const POINTED = /^(offer:|pick:)?([^:]+)$/;

/** The point that an action names, if any. */
export const pointOf = (action: string): string | undefined =>
  action === "pass" ? undefined : POINTED.exec(action)?.[2];

export function mapPoint(action: string, image: (point: string) => string): string {
  const point = pointOf(action);
  return point ? action.slice(0, -point.length) + image(point) : action;
}

/** The stone or pass that an action plays, if any. */
export const moveOf = (action: string): string | undefined => /^(?:pick:)?([^:]+)$/.exec(action)?.[1];

export const movesAmong = (actions: readonly string[]): string[] => actions.flatMap((action) => moveOf(action) ?? []);

/** In a link, where actions follow each other without a space, a decision is written as ".offer-g7.". */
export const spellAction = (action: string): string => action.replace(/(.+):(.+)/, ".$1-$2.");

export const readAction = (word: string): string => word.replace(/^\.([a-z]+)-(.+)\.$/, "$1:$2");
