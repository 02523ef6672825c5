/** A text's lines, each under a key that tells it from its repeats. */
function linesOf(text: string): Map<string, string> {
  const [lines, repeats] = [new Map<string, string>(), new Map<string, number>()];
  for (const line of text ? text.split("\n") : []) {
    repeats.set(line, (repeats.get(line) ?? 0) + 1);
    lines.set(`${repeats.get(line)} ${line}`, line);
  }
  return lines;
}

const without = (lines: Map<string, string>, other: Map<string, string>): string[] =>
  [...lines].filter(([key]) => !other.has(key)).map(([, line]) => line);

/** Tells whether a line is another and then more words. Within a line that could mean the opposite: "good", "not good". */
const continues = (line: string, start: string): boolean =>
  !!start && line.startsWith(start) && /[\s\p{P}]/u.test(line.slice(start.length - 1, start.length + 1));

/** Merges line by line. Of a line that both sides have rewritten both versions stay, theirs first. */
export function mergeText(base = "", mine = "", theirs = ""): string {
  if (theirs === base) return mine;
  if (mine === base) return theirs;
  const [before, my, their] = [linesOf(base), linesOf(mine), linesOf(theirs)];
  const [replaced, theirNew] = [without(before, my), without(their, before)];
  // My new lines, by the line of theirs that they go before; those at the end are left in `pending`.
  const added = new Map<string, string[]>();
  let pending: string[] = [];
  for (const [key, line] of my) {
    if (their.has(key)) {
      added.set(key, pending);
      pending = [];
    } else if (!before.has(key)) {
      const common = replaced.find((old) => continues(line, old) && theirNew.some((other) => continues(other, old)));
      pending.push(common ? line.slice(common.length).trimStart() : line);
    }
  }
  const kept = [...their].filter(([key]) => my.has(key) || !before.has(key));
  return [...kept.flatMap(([key, line]) => [...(added.get(key) ?? []), line]), ...pending].join("\n");
}
