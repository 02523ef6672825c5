import type { Colour } from "../../board/board";
import type { Chosen } from "../../lib/options";
import { mapPoint } from "./actions";

/** What is said of a move and the position after it. */
export interface Notes {
  readonly comment?: string;
  readonly labels?: readonly (readonly [point: string, text: string])[];
  readonly marked?: boolean;
  readonly spentMs?: number;
}

/** A position in a tree of variations. Trees are never changed, so an old one is an undo for free. */
export interface Node {
  /** The action that leads here, such as "h8", "pass" or "choose:black"; empty at the root. */
  readonly move: string;
  /** The first continues the main line. */
  readonly children: readonly Node[];
  readonly notes?: Notes;
}

export const DETAILS = ["title", "black", "white", "event", "site", "date", "timeControl", "result", "end"] as const;

/** What a record says of its game. `dropped` names its parts that the board has no place for. */
export type About = { [name in (typeof DETAILS)[number]]?: string } & { dropped?: string[] };

export interface Start {
  game: string;
  size: number;
  black: string[];
  white: string[];
  next: Colour;
  /** The opening rule; without one, anybody plays anything. */
  opening?: string;
  /** On the board that any game can have, these say what the size and the stones do not: the hall reads them. */
  options?: Chosen;
  record?: string;
}

/** All of a study that is worth keeping. */
export interface Work {
  start: Start;
  about: About;
  root: Node;
}

export interface Study extends Work {
  /** The line being looked at, as the index of a child at each depth; beyond it, the first. */
  path: readonly number[];
  /** How many moves of that line are on the board. */
  at: number;
}

/** The server's limit on a line of play. */
export const MAX_DEPTH = 2000;

export const EMPTY: Node = { move: "", children: [] };

/** More moves than any link can hold. Such a tree is too slow to walk at every key. */
const LARGE = 30_000;

export function isLarge(root: Node): boolean {
  let seen = 0;
  const reaches = (node: Node): boolean => seen++ > LARGE || node.children.some(reaches);
  return reaches(root);
}

/** The root, then each node of the line being looked at. */
export function lineOf({ root, path }: Study): Node[] {
  const line: Node[] = [];
  for (let node: Node | undefined = root; node; node = node.children[path[line.length - 1] ?? 0]) line.push(node);
  return line;
}

export const movesOfLine = (study: Study): string[] =>
  lineOf(study)
    .slice(1)
    .map(({ move }) => move);

/** Looks at as much of a line as a tree has, with at most so many of its moves on the board. */
export function lookingAt(work: Work, moves: readonly string[], at: number): Study {
  const path: number[] = [];
  let node: Node | undefined = work.root;
  for (const move of moves) {
    const index: number = node?.children.findIndex((child) => child.move === move) ?? -1;
    if (index < 0) break;
    path.push(index);
    node = node?.children[index];
  }
  return { start: work.start, about: work.about, root: work.root, path, at: Math.min(at, path.length) };
}

const pathTo = ({ path }: Study, depth: number): number[] => Array.from({ length: depth }, (_, i) => path[i] ?? 0);

function replace(node: Node, path: readonly number[], change: (node: Node) => Node): Node {
  const [index, ...rest] = path;
  if (index === undefined) return change(node);
  return { ...node, children: node.children.map((child, i) => (i === index ? replace(child, rest, change) : child)) };
}

/** Follows the variation that starts with a move, adding it if it is new. */
export function play(study: Study, move: string): Study {
  const { at } = study;
  const children = lineOf(study)[at]?.children ?? [];
  const index = children.findIndex((child) => child.move === move);
  if (index === (study.path[at] ?? 0)) return { ...study, at: at + 1 };
  const here = pathTo(study, at);
  if (index >= 0) return { ...study, path: [...here, index], at: at + 1 };
  const root = replace(study.root, here, (node) => ({ ...node, children: [...children, { move, children: [] }] }));
  return { ...study, root, path: [...here, children.length], at: at + 1 };
}

/** Removes the latest move and all that follows it. */
export function cut(study: Study): Study {
  const at = study.at - 1;
  const path = pathTo(study, at);
  const index = study.path[at] ?? 0;
  const root = replace(study.root, path, (node) => ({
    ...node,
    children: node.children.filter((_, i) => i !== index),
  }));
  return { ...study, root, path, at };
}

/** Makes the line being looked at the main one. */
export function promote(study: Study): Study {
  const lift = (node: Node, depth: number): Node => {
    const chosen = node.children[study.path[depth] ?? 0];
    return chosen
      ? { ...node, children: [lift(chosen, depth + 1), ...node.children.filter((c) => c !== chosen)] }
      : node;
  };
  return { ...study, root: lift(study.root, 0), path: [] };
}

/** Changes the node that so many moves of the line lead to. */
export const changeAt = (study: Study, depth: number, change: (node: Node) => Node): Study => ({
  ...study,
  root: replace(study.root, pathTo(study, depth), change),
});

export const annotate = (study: Study, notes: Notes): Study =>
  changeAt(study, study.at, (node) => ({ ...node, notes: { ...node.notes, ...notes } }));

/** Moves every point of a study. */
export function transform(study: Study, image: (point: string) => string): Study {
  const turn = (node: Node): Node => ({
    ...node,
    move: mapPoint(node.move, image),
    notes: node.notes && { ...node.notes, labels: node.notes.labels?.map(([at, text]) => [image(at), text]) },
    children: node.children.map(turn),
  });
  const { black, white } = study.start;
  return {
    ...study,
    start: { ...study.start, black: black.map(image), white: white.map(image) },
    root: turn(study.root),
  };
}

/** A tree in depth-first order, as the server reads and writes it. The root's notes are at -1. */
export interface Flat {
  moves: string[];
  depths: number[];
  notes: Record<number, Notes>;
}

export function flatten(root: Node): Flat {
  const flat: Flat = { moves: [], depths: [], notes: {} };
  const visit = ({ notes, children }: Node, depth: number) => {
    if (notes && Object.values(notes).some((said) => said && said.length !== 0))
      flat.notes[flat.moves.length - 1] = notes;
    for (const child of children) {
      flat.moves.push(child.move);
      flat.depths.push(depth);
      visit(child, depth + 1);
    }
  };
  visit(root, 0);
  return flat;
}

export function grow({ moves, depths, notes }: Flat): Node {
  const root = { move: "", children: [] as Node[], notes: notes[-1] };
  const line = [root];
  for (const [i, move] of moves.entries()) {
    const node = { move, children: [] as Node[], notes: notes[i] };
    line.length = (depths[i] ?? 0) + 1;
    line.at(-1)?.children.push(node);
    line.push(node);
  }
  return root;
}
