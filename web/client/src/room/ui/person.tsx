import type { Player } from "../../wire.gen";
import { countryName, kindName } from "../words";

const ratingClass = (rating = 0): string => `rating-${Math.min(Math.max(Math.floor((rating - 1000) / 200), 0), 5)}`;

export function Country({ code }: { code?: string }) {
  if (!code) return null;
  return (
    <abbr class="country" title={countryName(code)}>
      {code}
    </abbr>
  );
}

/** A nickname in its rating's colour, with the country, and a label for whoever is not a person. */
export function Person({ player }: { player: Player }) {
  const kind = kindName(player.kind);
  return (
    <span class="person">
      <bdi class={`person-nick ${player.rating ? ratingClass(player.rating) : ""}`}>{player.nick}</bdi>
      <Country code={player.country} />
      {kind && <span class="badge">{kind}</span>}
    </span>
  );
}
