import { useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { catalogue, infoOf } from "../room/config";
import { memory } from "../room/memory";
import { send } from "../room/net/connection";
import { isGuest } from "../room/state/self";
import { showTable } from "../room/state/tables";
import { Dialog } from "../room/ui/dialog";
import { Select } from "../room/ui/fields";
import { plainSpec, SpecFields, specOf } from "../room/ui/spec-fields";
import { describeTime, sideName } from "../room/words";
import { LEVELS, type Settings } from "../wire.gen";

const CLOCKS = ["0+0", "1+0", "3+2", "5+3", "10+5", "30+0"];
/** The computer is in no hurry, so the longest that a game by days allows will do. */
const BY_DAYS = "0+0+14";
const LEVEL_NAMES = Array.from({ length: LEVELS }, (_, i) => String(i + 1));
export const USUAL = { ...plainSpec(infoOf(catalogue.computer[0])), level: "2", side: "black", clock: "0+0" };
const lastChoices = memory<typeof USUAL>("localStorage", "computer");

function timeOf(clock: string) {
  const [minutes = 0, increment = 0, days] = clock.split("+").map(Number);
  return { minutes, increment, days };
}

export interface ChallengeProps {
  /** The game that this person was waiting for, if any. */
  awaited?: Settings;
  /** Gives up that wait. */
  stopWaiting?(): Promise<unknown>;
}

export async function challenge({ level, clock, ...choices }: typeof USUAL, { stopWaiting }: ChallengeProps) {
  await stopWaiting?.();
  const { table } = await send({ op: "computer", ...choices, ...timeOf(clock), showFouls: true, level: Number(level) });
  if (clock === BY_DAYS) await showTable(table);
}

export function ChallengeDialog({ awaited, stopWaiting }: ChallengeProps) {
  const clocks = isGuest.value ? CLOCKS : [...CLOCKS, BY_DAYS];
  const [choices, setChoices] = useState(() => {
    const last = { ...USUAL, ...lastChoices.read(), ...(awaited && specOf(awaited)) };
    return clocks.includes(last.clock) ? last : { ...last, clock: USUAL.clock };
  });

  async function run() {
    await challenge(choices, { stopWaiting });
    lastChoices.write(choices);
  }

  const field = (name: "level" | "side" | "clock", values: string[], label: (value: string) => string) => (
    <Select
      label={t(`computer.${name}`)}
      name={name}
      value={choices[name]}
      options={values.map((value) => [value, label(value)])}
      onChange={(value) => setChoices({ ...choices, [name]: value })}
    />
  );
  return (
    <Dialog title={t("computer.play")} submit={{ label: t("computer.start"), run }}>
      {field("level", LEVEL_NAMES, (each) => `${each} · ${t(`computer.level.${each}`)}`)}
      <SpecFields
        spec={choices}
        games={catalogue.computer}
        suggest={plainSpec}
        onChange={(spec) => setChoices({ ...choices, ...spec })}
      />
      <div class="pair">
        {field("side", ["black", "white", "random"], (each) =>
          t(`computer.side.${each}`, { colour: sideName(each === "black" ? "black" : "white", infoOf(choices.game)) }),
        )}
        {field("clock", clocks, (each) => describeTime(timeOf(each)))}
      </div>
      <p class="small muted">{t("computer.terms")}</p>
    </Dialog>
  );
}
