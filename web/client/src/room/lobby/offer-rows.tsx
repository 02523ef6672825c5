import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../../lib/i18n";
import type { ChallengeRow, SeekRow, Seeks, Settings } from "../../wire.gen";
import { send } from "../net/connection";
import { greetings } from "../state/self";
import { Person } from "../ui/person";
import { describeGame, describeTerms } from "../words";
import { Bots } from "./bots";
import { busy, challenges, end, seeks, take } from "./offers";

/** The referee sends the seeks only to those who have them on view. */
function useSeeks(): Seeks {
  const greeting = greetings.value;
  useEffect(() => {
    const watch = (quiet: boolean) => void send({ op: "seeks", quiet }).catch(() => {});
    watch(false);
    return () => {
      watch(true);
      seeks.value = { type: "seeks" };
    };
  }, [greeting]);
  return seeks.value;
}

/** While `held`, the rows stay as they are, so that neither they nor the tables below move from under the pointer. */
export function Offers({ held }: { held: boolean }) {
  const latest = useSeeks();
  const shown = useRef(latest);
  if (!held) shown.current = latest;
  const standing = latest.rows ?? [];
  const { rows = [], bots = [] } = shown.current;
  const { received = [], sent = [] } = challenges.value ?? {};
  if (rows.length + bots.length + received.length + sent.length === 0) return null;
  return (
    <div class="lobby-offers">
      {received.length + sent.length > 0 && (
        <>
          <h2>{t("room.challenges")}</h2>
          <ul class="plain">
            {received.map((row, index) => (
              <Received key={`${row.code} ${index}`} row={row} />
            ))}
            {sent.map(({ nick, ...row }) => (
              <Row
                key={row.code}
                settings={row}
                who={nick ? t("room.challenge.waiting", { nick }) : t("room.seeks.own")}
              >
                <End code={row.code} label={t("room.challenge.withdraw")} />
              </Row>
            ))}
          </ul>
        </>
      )}
      {rows.length > 0 && <h2>{t("room.seeks")}</h2>}
      <ul class="plain">
        {rows.map((row, index) => (
          <Row
            key={`${row.code} ${index + received.length + sent.length}`}
            settings={row}
            who={<Sender player={row} />}
          >
            <button
              type="button"
              class="small primary"
              aria-label={t("room.seeks.take", { nick: row.nick })}
              disabled={busy.value.includes(row.code) || !standing.some(({ code }) => code === row.code)}
              onClick={() => take(row.code)}
            >
              {t("room.challenge.play")}
            </button>
          </Row>
        ))}
      </ul>
      {seeks.value.more && (
        <p class="small">
          <a href="/seeks" target="_blank" rel="noopener">
            {t("room.seeks.more")}
          </a>
        </p>
      )}
      <Bots rows={bots} />
    </div>
  );
}

function Sender({ player }: { player: Pick<SeekRow, "nick" | "kind" | "rating" | "country"> }) {
  return (
    <>
      <Person player={player} /> <span class="muted small">{player.rating}</span>
    </>
  );
}

function Received({ row }: { row: ChallengeRow }) {
  const { nick = "", rating, code, accepted } = row;
  return (
    <Row settings={row} who={accepted ? t("room.challenge.waits", { nick }) : <Sender player={{ nick, rating }} />}>
      <button type="button" class="small primary" disabled={busy.value.includes(code)} onClick={() => take(code)}>
        {t(accepted ? "room.challenge.play" : "room.challenge.accept")}
      </button>
      <End code={code} label={t("room.challenge.decline")} />
    </Row>
  );
}

function End({ code, label }: { code: string; label: string }) {
  return (
    <button type="button" class="small quiet" disabled={busy.value.includes(code)} onClick={() => end(code)}>
      {label}
    </button>
  );
}

/** Its key holds its place, since a row that is drawn anew takes no tap for a moment. */
function Row({ who, settings, children }: { who: ComponentChildren; settings: Settings; children: ComponentChildren }) {
  return (
    <li class="offer-row">
      <span>
        <span>{who}</span>
        <span class="muted small">
          {describeGame(settings)} · {describeTerms(settings)}
        </span>
      </span>
      {children}
    </li>
  );
}
