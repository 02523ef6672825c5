// Changes of a tree's shape that bring lines together. None loses a comment or a label.
import { moveOf } from "./actions";
import { changeAt, lookingAt, movesOfLine, type Node, type Notes, type Study } from "./tree";

function joined(first?: Notes, second?: Notes): Notes | undefined {
  if (!first || !second) return first ?? second;
  return {
    comment: [first.comment, second.comment].filter(Boolean).join("\n"),
    labels: [...(first.labels ?? []), ...(second.labels ?? [])],
    marked: first.marked || second.marked,
    spentMs: first.spentMs,
  };
}

/** Makes one of siblings that have the same move. */
export function united(siblings: readonly Node[]): Node[] {
  const byMove = new Map<string, Node>();
  for (const node of siblings) {
    const twin = byMove.get(node.move);
    byMove.set(
      node.move,
      twin
        ? { ...twin, notes: joined(twin.notes, node.notes), children: united([...twin.children, ...node.children]) }
        : node,
    );
  }
  return [...byMove.values()];
}

/** Leaves the stones and passes alone. What was said of a decision goes to the move before it. */
export function withoutDecisions(node: Node): Node {
  let { notes } = node;
  const children = node.children.map(withoutDecisions).flatMap((child) => {
    if (moveOf(child.move)) return [child];
    notes = joined(notes, child.notes && { ...child.notes, spentMs: 0 });
    return child.children;
  });
  return { move: moveOf(node.move) ?? node.move, notes, children: united(children) };
}

/** The actions by which a tree already comes from a node to a stone, through any decisions. */
export function wayTo(node: Node | undefined, point: string): string[] | undefined {
  const children = node?.children ?? [];
  const stone = children.find(({ move }) => moveOf(move) === point);
  if (stone) return [stone.move];
  for (const child of children) {
    const way = moveOf(child.move) ? undefined : wayTo(child, point);
    if (way) return [child.move, ...way];
  }
  return undefined;
}

/** Adds the passes that the rules have made in the line looked at, which the hall spells as `ruled`. */
export function withPasses(study: Study, ruled: readonly string[]): Study {
  const moves = movesOfLine(study);
  const depth = ruled.findIndex((move, i) => move !== moves[i]);
  if (ruled[depth] !== "pass") return study;
  const passed = changeAt(study, depth, ({ move, notes, children }) => ({
    move,
    children: united([
      { move: "pass", notes, children: children.filter((child) => child.move !== "pass") },
      ...children.filter((child) => child.move === "pass"),
    ]),
  }));
  const line = [...moves.slice(0, depth), "pass", ...moves.slice(depth)];
  return withPasses(lookingAt(passed, line, study.at === moves.length ? line.length : study.at), ruled);
}
