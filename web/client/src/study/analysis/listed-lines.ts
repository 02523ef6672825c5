// A tree as a list of whole lines, which is how the files and the earlier links of Reversi and Go have it.
import { united } from "./grafts";
import { MAX_DEPTH, type Node, type Notes } from "./tree";

export interface ListedLines {
  moves: string[];
  others?: string[][];
  /** By the moves that lead to their position, joined. */
  comments?: Record<string, string>;
  /** Found as comments are: the label of each marked point. */
  marks?: Record<string, Record<string, string>>;
}

const split = (text: string): string[] => text.toLowerCase().match(/pass|[a-z][1-9]\d?/g) ?? [];

const chain = (moves: readonly string[], notes?: Notes): Node =>
  ["", ...moves.slice(0, MAX_DEPTH)]
    .reduceRight<Node[]>((children, move) => [{ move, children, notes: children[0] ? undefined : notes }], [])
    .at(0) as Node;

export function treeOf({ moves, others = [], comments = {}, marks = {} }: ListedLines, root = chain(moves)): Node {
  const labelsOf = (labels: object) =>
    Object.entries(labels).flatMap(([at, text]) => (split(at)[0] === at ? [[at, String(text)] as const] : []));
  return united([
    root,
    ...others.map((line) => chain(line)),
    ...Object.entries(comments).map(([line, comment]) => chain(split(line), { comment })),
    ...Object.entries(marks).map(([line, labels]) => chain(split(line), { labels: labelsOf(labels) })),
  ])[0] as Node;
}

/** Adds what a link has in its fields `or`, `marks` and `c.MOVES`. */
export const withListedLines = (root: Node, fields: URLSearchParams): Node =>
  treeOf(
    {
      moves: [],
      others: fields.getAll("or").map(split),
      comments: Object.fromEntries(
        [...fields].flatMap(([name, text]) => (name.startsWith("c.") ? [[name.slice(2), text]] : [])),
      ),
      marks: JSON.parse(fields.get("marks") || "{}"),
    },
    root,
  );

/** Lists a tree, with one of its lines first. */
export function linesOf(root: Node, first: string[]): ListedLines {
  const listed: Required<ListedLines> = { moves: first, others: [], comments: {}, marks: {} };
  const visit = ({ notes, children }: Node, line: string[]) => {
    if (notes?.comment) listed.comments[line.join("")] = notes.comment;
    if (notes?.labels?.length) listed.marks[line.join("")] = Object.fromEntries(notes.labels);
    if (children.length === 0 && line.join() !== first.join()) listed.others.push(line);
    for (const child of children) visit(child, [...line, child.move]);
  };
  visit(root, []);
  return listed;
}
