import type { Catalogue, Info } from "../wire.gen";

export const container = document.getElementById("room") as HTMLElement;

const { room = "", rooms = "[]", transport = "auto", zone = "UTC", offered } = container.dataset;

/** What the server wrote into the page. */
export const config = { room, rooms: JSON.parse(rooms) as { name: string; title: string }[], transport, zone };

const known: Catalogue = JSON.parse(container.dataset.catalogue ?? "");

export const isOffered = (game: string) => !offered || offered.split(" ").includes(game);

/** The games that may be begun. */
export const catalogue: Catalogue = {
  ...known,
  games: known.games.filter(({ name }) => isOffered(name)),
  computer: known.computer.filter(isOffered),
};

/** A table may still hold a game that is no longer offered. Without a name, this gives the first on offer. */
export const infoOf = (game?: string) => (known.games.find(({ name }) => name === game) ?? catalogue.games[0]) as Info;

/** The query that the page was opened with; the address itself is tidied once it has been acted on. */
export const arrival = new URLSearchParams(location.search);
