// What a screen shows, and what the referee's snapshot says that it should.
import type { Snapshot } from "../../../web/client/src/wire.gen";
import { expect, type Table } from "../harness";

export type Screen = Awaited<ReturnType<typeof readScreen>>;

/** Reads a table in one moment. */
export function readScreen({ root }: Table) {
  return root.evaluate((table: HTMLElement) => {
    const all = (selector: string) => [...table.querySelectorAll<HTMLElement>(selector)];
    const texts = (selector: string) => all(selector).map((each) => each.textContent ?? "");
    const pieces = (selector: string) => all(selector).map((each) => each.dataset.at ?? "");
    const moves = all(".moves-list .move");
    return {
      status: table.dataset.status,
      step: Number(table.dataset.step),
      turn: table.dataset.turn ?? "",
      moves: moves.map((move) => /[a-z]\d+|pass/i.exec(move.textContent ?? "")?.[0].toLowerCase()),
      shown: moves.findIndex((move) => move.hasAttribute("aria-current")) + 1,
      points: all("[data-point]").length,
      black: pieces(".piece-placed.piece-black").sort(),
      white: pieces(".piece-placed.piece-white").sort(),
      offers: pieces(".piece-offer").sort(),
      pending: pieces(".piece-pending"),
      seats: all(".seat").map((seat) => ({
        text: seat.textContent ?? "",
        colour: seat.dataset.colour,
        clock: seat.querySelector("[role=timer]")?.textContent ?? "",
      })),
      terms: texts(".table-summary").join(),
      guide: texts(".guide").join(),
      decisions: texts(".decision button"),
      chat: texts(".chat-lines p:not(.chat-note)"),
    };
  });
}

/** The stones of each colour after some moves, worked out from `taken`, which the client does not use. */
export function position({ moves, taken = [] }: Snapshot, count = moves.length): { black: string[]; white: string[] } {
  const sides = new Map<string, number>();
  moves.slice(0, count).forEach((at, index) => {
    if (at !== "pass") sides.set(at, index % 2);
    for (const point of taken.find(({ move }) => move === index)?.points ?? []) sides.delete(point);
  });
  const stonesOf = (side: number) => [...sides.keys()].filter((at) => sides.get(at) === side).sort();
  return { black: stonesOf(0), white: stonesOf(1) };
}

export const CHOICES: Record<string, string> = {
  black: "Black",
  white: "White",
  "add-two": "Add two stones",
  offer: "Offer fifth moves",
};

const QUESTIONS: Record<string, string> = {
  draw: "offers a draw",
  takeback: "asks to take a move back",
  time: "proposes two more minutes",
};

export const isSeated = ({ seats }: Snapshot, nick: string): boolean => seats.some((seat) => seat?.nick === nick);

export const isAsked = (state: Snapshot, nick: string): boolean =>
  !!state.proposal && state.proposal.by !== nick && isSeated(state, nick);

function decisions(state: Snapshot, nick: string): string[] {
  if (isAsked(state, nick)) return ["Yes", "No", "Ignore"];
  if (state.turn !== nick) return [];
  return state.prompt?.op === "declare" ? ["Declare"] : (state.prompt?.choices ?? []).map((choice) => CHOICES[choice]);
}

/** What must be said beside the board, even to somebody who is looking back. */
function news(state: Snapshot, nick: string): string {
  const { status, proposal, result, end, black, white } = state;
  if (proposal && isAsked(state, nick)) return `${proposal.by} ${QUESTIONS[proposal.kind]}`;
  if (status !== "over") return "";
  if (end === "abort") return "aborted";
  if (result === "draw") return "Draw.";
  const winner = result === "black" ? black : white;
  return winner === nick ? "You win." : `${winner} wins.`;
}

/** The screen was read after the referee gave `before`, and before it gave `state`. */
export function expectAgreement(screen: Screen, nick: string, before: Snapshot, state: Snapshot): void {
  const { status, step, turn = "", moves, size, offers = [], settings } = state;
  expect(screen, `${nick}'s table`).toMatchObject({
    status,
    step,
    turn,
    moves,
    points: size * size,
    ...position(state, screen.shown),
    offers: screen.shown === moves.length ? offers.toSorted() : [],
    pending: [],
    decisions: decisions(state, nick),
  });
  expect(screen.guide, `${nick}'s guide`).toContain(news(state, nick));
  const time = settings.increment ? `${settings.minutes}\\+${settings.increment}` : `${settings.minutes} min`;
  const terms = `^${settings.game}.* ${time} · ${settings.rated ? "Rated" : "Friendly"}`;
  expect(screen.terms, `${nick}'s terms`).toMatch(new RegExp(terms, "i"));

  state.seats.forEach((seat, index) => {
    if (!seat) return;
    const whose = `${seat.nick}'s seat on ${nick}'s screen`;
    const shown = screen.seats.find(({ text }) => text.includes(seat.nick));
    if (!shown) throw new Error(`${whose} is empty`);
    expect(shown.text.includes("Away"), `${whose} is away`).toBe(!!seat.away);
    expect(shown.text.includes("Ready"), `${whose} is ready`).toBe(!!seat.ready && status !== "playing");
    if (status !== "playing") return;
    expect(shown.colour, whose).toBe(index === (state.blackSeat ?? 0) ? "black" : "white");
    const left = 1000 * shown.clock.split(":").reduce((total, part) => total * 60 + Number(part), 0);
    const [most, least] = [before, state].map(({ clocks = [] }) => clocks[index]);
    expect(left, `the clock of ${whose}`).toBeGreaterThan(least - 2000);
    // A page counts from the moment that an event reached it, which on a busy machine is late.
    expect(left, `the clock of ${whose}`).toBeLessThan(most + (turn === seat.nick ? 10_000 : 1000));
  });
}
