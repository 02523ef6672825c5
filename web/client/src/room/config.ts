import type { Catalogue, Info } from "../wire.gen";

export const container = document.getElementById("room") as HTMLElement;

const { room = "", rooms = "[]", transport = "auto", zone = "UTC" } = container.dataset;

/** What the server wrote into the page. */
export const config = { room, rooms: JSON.parse(rooms) as { name: string; title: string }[], transport, zone };

export const catalogue: Catalogue = JSON.parse(container.dataset.catalogue ?? "");

/** Remembered settings may name a game that is no longer offered; a form then shows the first. */
export const infoOf = (game?: string) =>
  (catalogue.games.find(({ name }) => name === game) ?? catalogue.games[0]) as Info;

/** The query that the page was opened with; the address itself is tidied once it has been acted on. */
export const arrival = new URLSearchParams(location.search);
