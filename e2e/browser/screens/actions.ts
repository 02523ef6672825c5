// What a person can do at a table. Each action ends when the referee shows its effect.
import type { Snapshot } from "../../../web/client/src/wire.gen";
import { expect, type Settings } from "../harness";
import type { Dice } from "./dice";
import type { Person, Scene } from "./scene";
import { CHOICES, isAsked, isSeated, position, readScreen } from "./screen";

export interface Action {
  name: string;
  weight: number;
  possible(scene: Scene, person: Person): unknown;
  /** An action that may be taken offline calls `sent` once the person has done their part. */
  take(scene: Scene, person: Person, sent?: () => Promise<void>): Promise<void>;
}

/** A table remembers no more chat than this. */
const LINES_KEPT = 50;

const GAMES = [
  ...["none", "swap", "swap2"].map((opening) => ({ game: "gomoku", opening })),
  ...["rif", "soosorv-8", "taraguchi-10"].map((opening) => ({ game: "renju", opening })),
  ...["none", "tournament"].map((opening) => ({ game: "pente", opening })),
];

export const randomSettings = (dice: Dice): Settings => ({
  ...dice.pick(GAMES),
  minutes: 30 + dice.below(20),
  increment: dice.pick([0, 20]),
  rated: dice.pick([true, false]),
});

const plays = ({ state }: Scene, { nick }: Person) => state.status === "playing" && isSeated(state, nick);

/** An opening's choices take the place of the offers, and give way to an offer's answers. */
const isChoosing = ({ turn, prompt }: Snapshot, nick: string) =>
  turn === nick && (prompt?.op === "choose" || prompt?.op === "declare");

/** The allowed points nearest the centre, where stones soon make captures, fouls and fives. */
function goodPoints(state: Snapshot): string[] {
  const { size, prompt, offers = [] } = state;
  if (prompt?.op === "pick") return offers;
  const { black, white } = position(state);
  const closed = [...black, ...white, ...offers, ...(prompt?.closed ?? [])];
  const centre = (size - 1) / 2;
  return Array.from({ length: size * size }, (_, index) => [index % size, Math.floor(index / size)])
    .sort(([x, y], [u, v]) => Math.hypot(x - centre, 2 * (y - centre)) - Math.hypot(u - centre, 2 * (v - centre)))
    .map(([x, y]) => `${String.fromCharCode(97 + x)}${y + 1}`)
    .filter((at) => (prompt?.only ? prompt.only.includes(at) : !closed.includes(at)))
    .slice(0, 8);
}

export const decide: Action = {
  name: "takes their turn",
  weight: 24,
  possible: ({ state }, { nick }) => state.turn === nick && !(isAsked(state, nick) && isChoosing(state, nick)),
  async take(scene, person, sent) {
    const { dice, state } = scene;
    const { table } = person;
    let done = (_: Snapshot): unknown => true;
    if (state.prompt?.op === "choose") await table.button(CHOICES[dice.pick(state.prompt.choices ?? [])]).click();
    else if (state.prompt?.op === "declare") {
      const count = 1 + dice.below(3);
      await table.root.locator("[name=count]").selectOption(String(count));
      await table.button("Declare").click();
      done = ({ declared }) => declared === count;
    } else {
      if ((await readScreen(table)).shown < state.moves.length) await table.button("Latest move").click();
      const at = dice.pick(goodPoints(state));
      await table.point(at).click({ force: true });
      done = ({ moves, offers }) => (state.prompt?.op === "offer" ? offers : moves)?.at(-1) === at;
    }
    await sent?.();
    await scene.until("the action counts once", (now) => now.step === state.step + 1 && done(now));
    scene.actors.push(person);
  },
};

const propose = (kind: string, label: string, allowed: Action["possible"]): Action => ({
  name: `presses ${label}`,
  weight: 1,
  possible: (scene, person) =>
    plays(scene, person) &&
    !scene.state.proposal &&
    !isChoosing(scene.state, person.nick) &&
    !scene.ignored.has(`${person.nick} ${kind}`) &&
    allowed(scene, person),
  async take(scene, { table, nick }) {
    await table.button(label).click();
    await scene.until("the offer is made", ({ proposal }) => proposal?.kind === kind && proposal.by === nick);
  },
});

const answer = (label: string, weight: number): Action => ({
  name: `answers ${label}`,
  weight,
  possible: ({ state }, { nick }) => isAsked(state, nick),
  async take(scene, { table }) {
    const { proposal, step, timeAdded } = scene.state;
    await table.button(label).click();
    await scene.until(`${label} has its effect and no other`, (now) => {
      const effects = { draw: now.end === "agreement", takeback: now.step > step, time: now.timeAdded !== timeAdded };
      if (now.proposal) return false;
      return label === "Yes" ? effects[proposal?.kind as keyof typeof effects] : !Object.values(effects).some(Boolean);
    });
    if (label === "Ignore") scene.ignored.add(`${proposal?.by} ${proposal?.kind}`);
    if (label === "Yes" && proposal?.kind === "takeback") {
      scene.actors.length = scene.actors.findLastIndex(({ nick }) => nick === proposal.by);
    }
  },
});

export const chat: Action = {
  name: "chats",
  weight: 1,
  possible: ({ said }) => said.length < LINES_KEPT,
  async take(scene, { table, nick }, sent) {
    const { status, settings } = scene.state;
    const text = `line ${scene.said.length + 1}`;
    if (status === "playing" && settings.rated && !isSeated(scene.state, nick)) scene.heldBack.add(`${nick} ${text}`);
    await table.player.say(text);
    await sent?.();
    await scene.untilHeard(`${nick} ${text}`);
  },
};

export const TABLE_ACTIONS: Action[] = [
  decide,
  chat,
  propose("draw", "Draw", ({ state }) => state.moves.length > 0),
  propose("time", "+2 min", () => true),
  { ...propose("takeback", "Take back", ({ actors }, person) => actors.includes(person)), weight: 2 },
  answer("Yes", 16),
  answer("No", 6),
  answer("Ignore", 4),
  {
    name: "gives up",
    weight: 1,
    possible: plays,
    async take(scene, { table }) {
      const button = table.button(/^(Resign|Abort)$/);
      const resigns = await table.button("Resign").count();
      await (resigns ? table.resign() : button.click());
      await scene.until("the game ends", ({ end }) => end === (resigns ? "resign" : "abort"));
    },
  },
  {
    name: "presses Start",
    weight: 8,
    possible: ({ state }, { nick }) =>
      state.status !== "playing" && state.seats.every(Boolean) && state.seats.some((s) => s?.nick === nick && !s.ready),
    async take(scene, { table, nick }) {
      await table.button(scene.state.newTerms ? "Start" : "Rematch").click();
      await scene.until(
        "the press counts",
        ({ status, seats }) => status === "playing" || seats.some((seat) => seat?.nick === nick && seat.ready),
      );
    },
  },
  {
    name: "changes the settings",
    weight: 8,
    possible: ({ state }, { nick }) => state.status !== "playing" && state.owner === nick,
    async take(scene, { table }) {
      const chosen = randomSettings(scene.dice);
      await table.button("Settings").click();
      await table.player.fillSettings(chosen);
      await expect(table.player.dialog).toHaveCount(0);
      await scene.until("the settings change", ({ settings }) =>
        Object.entries(chosen).every(([name, value]) => settings[name as keyof typeof settings] === value),
      );
    },
  },
  {
    name: "looks back",
    weight: 2,
    possible: ({ state }) => state.moves.length > 1,
    async take({ dice, state }, person) {
      const move = person.table.root.locator(".moves-list .move").nth(dice.below(state.moves.length - 1));
      person.browsed = true;
      await move.click();
      await expect(move).toHaveAttribute("aria-current");
    },
  },
];
