import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import type { Node, Work } from "../src/study/analysis/tree";
import { drafts } from "../src/study/kept/drafts";
import { Keeper } from "../src/study/kept/keeper";
import { saveLeftovers } from "../src/study/kept/leftovers";
import { stored, workOf } from "../src/study/kept/work";
import { Device, Hall, type Tab, World } from "./devices";

const blank: Work = {
  start: { game: "renju", size: 15, black: [], white: [], next: "black" },
  about: {},
  root: { move: "", children: [] },
};

/** A person's work is words, each typed once: as a line of the first comment, or as a move. */
const wordsOf = ({ notes, children }: Node): string[] =>
  [...(notes?.comment ?? "").split("\n"), ...children.map(({ move }) => move)].filter(Boolean);

const rootOf = (words: string[]): Node => ({
  move: "",
  notes: { comment: words.filter((word) => word.startsWith("line")).join("\n") },
  children: words.filter((word) => word.startsWith("move")).map((move) => ({ move, children: [] })),
});

/** What the people meant, with no network in between. */
class Model {
  private readonly words = new Map<string, { deletions: number; undone?: boolean }>();

  type(kind: string): string {
    const word = kind + this.words.size;
    this.words.set(word, { deletions: 0 });
    return word;
  }

  /** Notes a deletion, and gives what notes its undoing. */
  delete(word: string): () => void {
    const fate = this.words.get(word) ?? { deletions: 0 };
    fate.deletions++;
    return () => Object.assign(fate, { deletions: fate.deletions - 1, undone: true });
  }

  /** A word that one page has deleted, and another deleted and put back, may go either way. */
  check(found: string[], message: string): void {
    const wanted = [...this.words].filter(
      ([word, { deletions, undone }]) => !deletions || (undone && found.includes(word)),
    );
    deepEqual(found.toSorted(), wanted.map(([word]) => word).sort(), message);
  }
}

interface Page extends Tab {
  keeper: Keeper;
  undo?: () => void;
}

/** Opens the analysis as a board does: from a draft if there is one. */
async function open(world: World, device: Device): Promise<Page> {
  const page = { device } as Page;
  await world.in(page, () => {
    const [left] = drafts();
    const { revision, tree } = world.hall;
    const fetched = { key: "k", name: "Mine", board: "", owner: "1", revision, tree, base: tree };
    page.keeper = new Keeper(left?.draft ?? fetched, left);
    page.keeper.onChange = () => Object.assign(page, { undo: undefined });
    if (left) void page.keeper.settle();
    void saveLeftovers(page.keeper);
  });
  return page;
}

function edit(page: Page, model: Model, draw: (among: number) => number): void {
  const { keeper, undo } = page;
  const [before, words] = [keeper.work, wordsOf(keeper.work.root)];
  page.undo = undefined;
  if (undo && draw(2)) {
    undo();
    return;
  }
  if (words.length > 0 && draw(2)) {
    const undone = model.delete(words.splice(draw(words.length), 1).join());
    page.undo = () => {
      undone();
      keeper.edit(before);
    };
  } else {
    words.splice(draw(words.length + 1), 0, model.type(draw(2) ? "line" : "move"));
  }
  keeper.edit({ ...before, root: rootOf(words) });
}

async function simulate(seed: number, tabsEach: number): Promise<void> {
  let state = seed * 7919;
  const draw = (among: number) => {
    state = (state * 48271) % 2147483647;
    return state % among;
  };
  const [world, model] = [new World(new Hall(stored(blank))), new Model()];
  const [devices, pages] = [[new Device(), new Device(), new Device()], [] as Page[]];
  for (const device of devices) for (let i = 0; i < tabsEach; i++) pages.push(await open(world, device));

  const calm = 1 + (seed % 3); // the higher, the more often a page is saved between two edits
  for (let step = 0; step < 200; step++) {
    const [at, dice] = [draw(pages.length), draw(100 * calm)];
    const [page, due] = [pages[at] as Page, [...world.due][draw(world.due.size || 1)]];
    if (dice < 20 || (page.undo && dice >= 29 && draw(3) === 0)) await world.in(page, () => edit(page, model, draw));
    else if (dice < 29)
      await world.in(page, () => void page.keeper.sync()); // hidden, in focus, or about to be reloaded
    else if (dice === 99) world.hall.full = !world.hall.full;
    else if (due) await world.bring(due, draw(4) === 0);
    if (dice >= 25 && dice < 29) {
      page.closed = true;
      pages[at] = await open(world, page.device);
    }
  }

  world.hall.full = false;
  for (const page of [...pages, ...pages]) {
    await world.in(page, () => void Promise.all([page.keeper.sync(), saveLeftovers(page.keeper)]));
    await world.settle();
  }
  const words = wordsOf(workOf(world.hall.tree).root);
  model.check(words, `seed ${seed}`);
  for (const page of pages) {
    const shown = [wordsOf(page.keeper.work.root), page.keeper.saved.value];
    await world.in(page, () => deepEqual([...shown, drafts()], [words, true, []], `seed ${seed}`));
  }
}

test("devices that lose requests and answers, and are reloaded, end with exactly what was typed", async () => {
  for (let seed = 1; seed <= 100; seed++) await simulate(seed, 1);
});

test("so do tabs that take over each other's drafts", async () => {
  for (let seed = 1; seed <= 100; seed++) await simulate(seed, 2);
});

test("a save that finds no room does not stand in the way of a smaller one", async () => {
  const world = new World(new Hall(stored(blank)));
  const page = await open(world, new Device());
  for (const words of [["move1", "move2"], ["move1"]]) {
    world.hall.full = words.length > 1;
    await world.in(page, () => page.keeper.edit({ ...page.keeper.work, root: rootOf(words) }));
    await world.settle();
    deepEqual(page.keeper.problem.value, world.hall.full ? "analyses-full" : undefined);
  }
  deepEqual([world.hall.revision, world.hall.tree.moves], [2, ["move1"]]);
});
