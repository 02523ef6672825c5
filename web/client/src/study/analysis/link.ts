import { locate } from "../../board/points";
import { mapPoint, readAction, spellAction } from "./actions";
import { withListedLines } from "./listed-lines";
import {
  type About,
  DETAILS,
  type Flat,
  flatten,
  grow,
  isLarge,
  lineOf,
  MAX_DEPTH,
  type Node,
  type Notes,
  type Start,
  type Study,
  type Work,
} from "./tree";

const page = document.getElementById("analysis")?.dataset ?? {};
const LARGEST = 26;

/** The board that any game can have is told its size by the hall, and until then takes any point. */
const games: [game: string, size: number, openings: string[]][] = page.game
  ? [[page.game, LARGEST, []]]
  : JSON.parse(page.sizes ?? "[]");

export const USUAL_GAME = page.game ?? "renju";
/** Each of this board's games with the size of its board. */
export const SIZES = new Map(games.map(([game, size]) => [game, size]));
export const OPENINGS = new Map(games.map(([game, , openings]) => [game, openings]));

/** The most characters in a link. Safari opens none of over 80,000. */
const LINK_LENGTH = 60_000;

/** A study spelled out, as a link and the browser's history hold it. */
export type Fields = Record<string, string>;

export const startOf = (game: string): Start => ({
  game,
  size: SIZES.get(game) ?? 15,
  black: [],
  white: [],
  next: "black",
});

/** Tells an empty board of the game's own size from a set-up position. */
export const isUsual = ({ game, size, black, white, next }: Start): boolean =>
  size === SIZES.get(game) && black.length + white.length === 0 && next === "black";

const json = (value: object): string => JSON.stringify(value).replace(/^\{\}$/, "");

/** Writes a tree in depth-first order, with "_N_" where a variation leaves it after N moves. */
function spell({ moves, depths, notes }: Flat): Fields {
  const forks = (i: number) => i > 0 && (depths[i] ?? 0) <= (depths[i - 1] ?? 0);
  return {
    moves: moves.map((move, i) => (forks(i) ? `_${depths[i]}_` : "") + spellAction(move)).join(""),
    notes: json(notes),
  };
}

/** Looking around a large library must not spell it out anew at each step. */
let spelled: { root: Node; fields: Fields } | undefined;

function spellWhole(root: Node): Fields {
  if (spelled?.root !== root) spelled = { root, fields: spell(flatten(root)) };
  return spelled.fields;
}

export function toFields(study: Study, tree = spellWhole(study.root)): Fields {
  const { game, size, black, white, next, opening = "", options = {}, record = "" } = study.start;
  const fields = {
    game,
    opening,
    options: json(options),
    size: size === SIZES.get(game) ? "" : String(size),
    black: black.join(""),
    white: white.join(""),
    next: next === "black" ? "" : next,
    ...tree,
    about: json(study.about),
    record,
    ...viewOf(study),
  };
  return stated(fields);
}

/** The fields that say which position is looked at. */
export const viewOf = (study: Study): Fields =>
  stated({
    path: study.path.join(".").replace(/(^|\.)0(\.0)*$/, ""),
    at: study.at === lineOf(study).length - 1 ? "" : String(study.at),
  });

/** Looks at the position that such fields name, as far as the tree has it. */
export function viewing({ start, about, root }: Work, fields: URLSearchParams): Study {
  const study = { start, about, root, path: fields.get("path")?.split(".").map(Number) ?? [], at: 0 };
  const last = lineOf(study).length - 1;
  const at = Number(fields.get("at") ?? last);
  return {
    ...study,
    path: study.path.slice(0, last),
    at: Number.isInteger(at) ? Math.min(Math.max(at, 0), last) : last,
  };
}

const stated = (fields: Fields): Fields => Object.fromEntries(Object.entries(fields).filter(([, value]) => value));

const address = (fields: Fields): string => `${location.pathname}#${new URLSearchParams(stated(fields))}`;

/** Measures before it encodes, which for a library would be slow. */
const fits = (fields: Fields): boolean =>
  Object.values(fields).reduce((sum, value) => sum + value.length, 0) <= LINK_LENGTH &&
  address(fields).length <= LINK_LENGTH;

/** A link to as much of a study as fits. Its field `part` tells both ends if that is only the line shown, or its moves. */
export function toLink(study: Study): { path: string; part?: "line" | "moves" } {
  const large = isLarge(study.root);
  const whole = toFields(study, large ? {} : undefined);
  if (!large && fits(whole)) return { path: address(whole) };
  const nodes = lineOf(study);
  const moves = nodes.slice(1).map(({ move }) => move);
  const notes = Object.fromEntries(nodes.map((node, i) => [i - 1, node.notes]));
  const line = {
    ...whole,
    ...spell({ moves, depths: moves.map((_, i) => i), notes: {} }),
    notes: json(notes),
    path: "",
    part: "line",
  };
  if (fits(line)) return { path: address(line), part: "line" };
  return { path: address({ ...line, notes: "", about: "", part: "moves" }), part: "moves" };
}

const WORD = /pass|[a-z]\d+|_\d+_|\.[a-z]+-[a-z\d-]+\.|[^\s,]/g;

/** Reads a link's fields. It throws if they are damaged, rather than show another position. */
export function fromLink(fields: URLSearchParams): Study {
  const start = startOf(fields.get("game") ?? USUAL_GAME);
  start.size = Number(fields.get("size") ?? start.size);
  need(SIZES.has(start.game) && Number.isInteger(start.size) && start.size >= 5 && start.size <= LARGEST);
  const words = (name: string) => (fields.get(name) ?? "").toLowerCase().match(WORD) ?? [];
  const point = (word: string) => {
    need(/^[a-z][1-9]\d?$/.test(word) && locate(word, start.size).every((n) => n >= 0 && n < start.size));
    return word;
  };
  start.black = words("black").map(point);
  start.white = words("white").map(point);
  need(new Set([...start.black, ...start.white]).size === start.black.length + start.white.length);
  if (fields.get("next") === "white") start.next = "white";
  const [opening, options, record] = [fields.get("opening"), fields.get("options"), fields.get("record")];
  if (opening && opening !== "none" && !page.game) start.opening = opening;
  need(!start.opening || !!OPENINGS.get(start.game)?.includes(start.opening));
  if (options && page.game) start.options = { ...JSON.parse(options) };
  if (record && page.game) start.record = record;
  const action = (word: string) => mapPoint(readAction(word), point);

  const flat: Flat = { moves: [], depths: [], notes: {} };
  let depth = 0;
  for (const word of words("moves")) {
    if (/^_\d/.test(word)) {
      need(Number(word.slice(1, -1)) < depth);
      depth = Number(word.slice(1, -1));
    } else {
      need(depth < MAX_DEPTH);
      flat.moves.push(action(word));
      flat.depths.push(depth++);
    }
  }
  for (const [i, notes] of Object.entries<Notes>(JSON.parse(fields.get("notes") || "{}"))) {
    const { comment = "", labels = [], marked = false, spentMs = 0 } = notes;
    need(i === "-1" || (/^\d+$/.test(i) && i in flat.moves));
    need(isText(comment) && labels.every(([at, text]) => isText(at) && point(at) && isText(text)));
    need(typeof marked === "boolean" && Number.isSafeInteger(spentMs));
    flat.notes[Number(i)] = notes;
  }
  const about: About = JSON.parse(fields.get("about") || "{}");
  const { dropped = [] } = about;
  need(dropped.every(isText) && DETAILS.every((name) => about[name] === undefined || isText(about[name])));

  const study = viewing({ start, about, root: withListedLines(grow(flat), fields) }, fields);
  need(study.path.length === (fields.get("path")?.split(".").length ?? 0));
  return study;
}

const isText = (value: unknown): boolean => typeof value === "string";

function need(condition: boolean): void {
  if (!condition) throw new Error("damaged link");
}
