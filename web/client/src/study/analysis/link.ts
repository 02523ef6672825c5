import { locate } from "../../board/points";
import {
  type About,
  DETAILS,
  type Flat,
  flatten,
  grow,
  lineOf,
  MAX_DEPTH,
  type Node,
  type Notes,
  type Start,
  type Study,
} from "./tree";

/** Each game with the size of its board. */
export const SIZES = new Map<string, number>(JSON.parse(document.getElementById("analysis")?.dataset.sizes ?? "[]"));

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

const json = (value: object): string => JSON.stringify(value).replace(/^\{\}$/, "");

/** Writes a tree in depth-first order, with "_N_" where a variation leaves it after N moves. */
function spell({ moves, depths, notes }: Flat): Fields {
  const forks = (i: number) => i > 0 && (depths[i] ?? 0) <= (depths[i - 1] ?? 0);
  return { moves: moves.map((move, i) => (forks(i) ? `_${depths[i]}_${move}` : move)).join(""), notes: json(notes) };
}

/** Looking around a large library must not spell it out anew at each step. */
let spelled: { root: Node; fields: Fields } | undefined;

export function toFields(study: Study): Fields {
  const { game, size, black, white, next } = study.start;
  if (spelled?.root !== study.root) spelled = { root: study.root, fields: spell(flatten(study.root)) };
  const fields = {
    game,
    size: size === SIZES.get(game) ? "" : String(size),
    black: black.join(""),
    white: white.join(""),
    next: next === "black" ? "" : next,
    ...spelled.fields,
    about: json(study.about),
    path: study.path.join(".").replace(/(^|\.)0(\.0)*$/, ""),
    at: study.at === lineOf(study).length - 1 ? "" : String(study.at),
  };
  return stated(fields);
}

const stated = (fields: Fields): Fields => Object.fromEntries(Object.entries(fields).filter(([, value]) => value));

const address = (fields: Fields): string => `/analysis#${new URLSearchParams(stated(fields))}`;

/** Measures before it encodes, which for a library would be slow. */
const fits = (fields: Fields): boolean =>
  Object.values(fields).reduce((sum, value) => sum + value.length, 0) <= LINK_LENGTH &&
  address(fields).length <= LINK_LENGTH;

/** A link to as much of a study as fits. Its field `part` tells both ends if that is only the line shown, or its moves. */
export function toLink(study: Study): { path: string; part?: "line" | "moves" } {
  const whole = toFields(study);
  if (fits(whole)) return { path: address(whole) };
  const nodes = lineOf(study);
  const moves = nodes.slice(1).map(({ move }) => move);
  const notes = Object.fromEntries(nodes.map((node, i) => [i - 1, node.notes]));
  const line = { ...whole, moves: moves.join(""), notes: json(notes), path: "", part: "line" };
  if (fits(line)) return { path: address(line), part: "line" };
  return { path: address({ ...line, notes: "", about: "", part: "moves" }), part: "moves" };
}

/** Reads a link's fields. It throws if they are damaged, rather than show another position. */
export function fromLink(fields: URLSearchParams): Study {
  const start = startOf(fields.get("game") ?? "renju");
  start.size = Number(fields.get("size") ?? start.size);
  need(SIZES.has(start.game) && Number.isInteger(start.size) && start.size >= 5 && start.size <= 26);
  const words = (name: string) => (fields.get(name) ?? "").toLowerCase().match(/pass|[a-z]\d+|_\d+_|[^\s,]/g) ?? [];
  const point = (word: string) => {
    need(/^[a-z][1-9]\d?$/.test(word) && locate(word, start.size).every((n) => n >= 0 && n < start.size));
    return word;
  };
  start.black = words("black").map(point);
  start.white = words("white").map(point);
  need(new Set([...start.black, ...start.white]).size === start.black.length + start.white.length);
  if (fields.get("next") === "white") start.next = "white";

  const flat: Flat = { moves: [], depths: [], notes: {} };
  let depth = 0;
  for (const word of words("moves")) {
    if (/^_\d/.test(word)) {
      need(Number(word.slice(1, -1)) < depth);
      depth = Number(word.slice(1, -1));
    } else {
      need(depth < MAX_DEPTH);
      flat.moves.push(word === "pass" ? word : point(word));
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

  const study = { start, about, root: grow(flat), path: fields.get("path")?.split(".").map(Number) ?? [], at: 0 };
  const last = lineOf(study).length - 1;
  need(study.path.length <= last);
  const at = Number(fields.get("at") ?? last);
  return { ...study, at: Number.isInteger(at) ? Math.min(Math.max(at, 0), last) : last };
}

const isText = (value: unknown): boolean => typeof value === "string";

function need(condition: boolean): void {
  if (!condition) throw new Error("damaged link");
}
