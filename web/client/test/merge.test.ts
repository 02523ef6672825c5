import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { wayTo, withoutDecisions, withPasses } from "../src/study/analysis/grafts";
import { linesOf, treeOf } from "../src/study/analysis/listed-lines";
import { annotate, cut, lookingAt, type Node, play, promote, type Study } from "../src/study/analysis/tree";
import { merge } from "../src/study/kept/merge";
import { mergeText } from "../src/study/kept/merge-text";
import { stored, workOf } from "../src/study/kept/work";

const blank: Study = {
  start: { game: "renju", size: 15, black: [], white: [], next: "black" },
  about: {},
  root: { move: "", children: [] },
  path: [],
  at: 0,
};

const along = (study: Study, moves: string): Study => moves.split(" ").reduce(play, { ...study, at: 0 });
const say = (study: Study, moves: string, comment: string): Study => annotate(along(study, moves), { comment });

function spell({ move, notes, children }: Node): string {
  const said =
    (notes?.comment ? `{${notes.comment}}` : "") + (notes?.labels ?? []).map((label) => `[${label}]`).join("");
  const rest = children.map(spell);
  return [move + said, ...(rest.length > 1 ? rest.map((line) => `(${line})`) : rest)].join(" ").trim();
}

/** The other side's work has been through the hall, so it shares no object with the base. */
function merged(base: Study, mine: Study, theirs: Study): string | undefined {
  const work = merge(base, mine, workOf(JSON.parse(JSON.stringify(stored(theirs)))));
  return work && spell(work.root);
}

const base = say(along(blank, "h8 h9 i9"), "h8 i9", "Indirect.");

test("both sides' lines, comments and labels stay", () => {
  const mine = annotate(say(along(base, "h8 h9 g7"), "h8 i9", "Indirect. Mine."), { labels: [["a1", "x"]] });
  const theirs = annotate(say(along(base, "h8 h9 j10"), "h8 i9", "Indirect. Theirs."), { labels: [["b2", "y"]] });
  deepEqual(merged(base, mine, theirs), "h8 (h9 (i9) (j10) (g7)) (i9{Indirect. Theirs.\nMine.}[b2,y][a1,x])");
  deepEqual(
    merged(base, say(base, "h8 i9", "One"), say(base, "h8 i9", "Two")),
    "h8 (h9 i9) (i9{Two\nOne})",
    "a comment that both have rewritten",
  );
  deepEqual(
    merged(base, say(base, "h8 i9", "good"), say(base, "h8 i9", "not good")),
    "h8 (h9 i9) (i9{not good\ngood})",
    "one that is a part of the other",
  );
});

test("a comment is merged line by line, and no line is doubled or cut", () => {
  for (const [base, mine, theirs, want] of [
    ["a|b", "m|a|b", "a|b|t", "m|a|b|t"],
    ["a|b|c", "a|c", "a|b|c|t", "a|c|t"],
    ["a|b|c", "A|b|c", "a|b|C", "A|b|C"],
    ["a||b", "a||m||b", "t|a||b", "t|a||m||b"],
    ["a", "a|same", "a|same|t", "a|same|t"],
    ["a", "", "a|t", "t"],
    ["a", "a|  indented", "a|t", "a|t|  indented"],
    ["go", "good", "gone", "gone|good"],
    ["", "No", "Nothing works", "Nothing works|No"],
    ["好。", "好。甲", "好。乙", "好。乙|甲"],
  ]) {
    const lines = (text = "") => text.replaceAll("|", "\n");
    deepEqual(mergeText(lines(base), lines(mine), lines(theirs)), lines(want));
  }
});

test("a deletion holds, unless the other side has worked on that line", () => {
  const deleted = cut(along(base, "h8 h9"));
  deepEqual(merged(base, deleted, say(base, "h8", "Centre")), "h8{Centre} i9{Indirect.}");
  deepEqual(merged(base, say(base, "h8", "Centre"), deleted), "h8{Centre} i9{Indirect.}");
  deepEqual(merged(base, deleted, say(base, "h8 h9 i9", "D4")), "h8 (h9 i9{D4}) (i9{Indirect.})");
  deepEqual(merged(base, say(base, "h8 i9", ""), along(base, "a1")), "(h8 (h9 i9) (i9)) (a1)");
});

test("a new main line stays the main one", () => {
  const theirs = say(base, "h8", "Centre");
  deepEqual(merged(base, promote(along(base, "h8 i9")), theirs), "h8{Centre} (i9{Indirect.}) (h9 i9)");
  deepEqual(merged(base, promote(along(base, "h8 a1")), theirs), "h8{Centre} (a1) (h9 i9) (i9{Indirect.})");
});

test("works under different rules are not mixed", () => {
  const ruled = { ...base, start: { ...base.start, opening: "rif" } };
  deepEqual(merged(base, ruled, along(base, "a1")), undefined);
  deepEqual(merge(base, base, ruled)?.start.opening, "rif");
});

test("whatever two sides write is in their merge", () => {
  let seed = 1;
  const draw = (among: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % among;
  };
  const anywhere = (study: Study) =>
    along(study, Array.from({ length: 1 + draw(4) }, () => `a${1 + draw(3)}`).join(" "));
  for (let round = 0; round < 300; round++) {
    const begun = [1, 2, 3].reduce((study, i) => annotate(anywhere(study), { comment: `old${i}` }), blank);
    const [mine, theirs] = ["mine", "theirs"].map((side) =>
      [1, 2, 3, 4].reduce(
        (study, i) => (draw(3) ? annotate(anywhere(study), { comment: side + i }) : cut(anywhere(study))),
        begun,
      ),
    ) as [Study, Study];
    const all = merged(begun, mine, theirs) ?? "";
    const written = (spell(mine.root) + spell(theirs.root)).match(/(mine|theirs)\d/g) ?? [];
    deepEqual(
      written.filter((word) => !all.includes(word)),
      [],
      `round ${round}`,
    );
  }
});

test("leaving an opening rule keeps the stones and all that was said", () => {
  const study = say(say(blank, "h8 choose:black", "Swap"), "h8 choose:white offer:g7 pick:g7", "Picked");
  deepEqual(spell(withoutDecisions(along(study, "h8 choose:black g7 a1").root)), "h8{Swap} g7{Picked} a1");
});

test("a stone is found behind the decisions before it, but not behind another stone", () => {
  const { root } = along(along(blank, "choose:black a1 g7"), "choose:white offer:g7 offer:g8 pick:g7");
  deepEqual(wayTo(root, "g7"), ["choose:white", "offer:g7", "offer:g8", "pick:g7"]);
  deepEqual(wayTo(root, "g8"), undefined);
});

test("a forced pass joins a line that left it out", () => {
  const study = withPasses(say(along(blank, "a1 b1 c1"), "a1", "Then a pass"), ["a1", "pass", "b1", "c1", "pass"]);
  deepEqual(spell(study.root), "a1 pass{Then a pass} b1 c1 pass");
  deepEqual(withPasses(lookingAt(study, ["a1"], 1), ["a1", "pass"]).root === study.root, true);
});

test("a tree comes back whole from its list of lines", () => {
  const { root } = annotate(along(base, "h8 h9 g7"), { labels: [["a1", "x"]] });
  deepEqual(spell(treeOf(linesOf(root, ["h8", "h9", "i9"]))), spell(root));
});
