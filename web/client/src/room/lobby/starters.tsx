import { t } from "../../lib/i18n";
import type { Settings } from "../../wire.gen";
import { Slot } from "../slots";
import { myNick, self, updateSelf } from "../state/self";
import { openTable } from "../state/tables";
import { attempt } from "../state/toasts";
import { showLink } from "../table/link";
import { showDialog } from "../ui/dialog";
import { SettingsDialog, usualSettings } from "../ui/settings-form";
import { describeSettings } from "../words";
import { seek } from "./offers";

async function openForFriend(settings: Settings): Promise<void> {
  const table = await openTable(settings);
  if (table) await showLink(table);
}

const STARTERS = {
  quick: { run: seek, brief: true, byDays: true, changes: {} },
  table: { run: openTable, brief: false, changes: {} },
  friend: { run: openForFriend, brief: false, changes: { rated: false, private: true, minRating: 0 } },
};

/** The ways to get a game, which give way to a notice while quick pairing looks for one. */
export function Starters() {
  const { seeking } = self.value;
  if (seeking) return <Seeking settings={seeking} />;
  return (
    <div class="starters">
      {Object.entries(STARTERS).map(([name, { changes, ...starter }]) => {
        const words = { title: t(`room.start.${name}`), label: t(`room.start.${name}.go`) };
        const ask = () =>
          showDialog(<SettingsDialog {...words} {...starter} initial={{ ...usualSettings(), ...changes }} />);
        return (
          <button
            key={name}
            type="button"
            class={name === "quick" ? "primary" : undefined}
            disabled={!myNick.value}
            onClick={ask}
          >
            {words.title}
          </button>
        );
      })}
      <Slot name="lobby-actions" />
    </div>
  );
}

function Seeking({ settings }: { settings: Settings }) {
  return (
    <div class="starters seeking">
      <p role="status">
        <strong>{t("room.seeking")}</strong>
        <span class="muted small">{describeSettings(settings)}</span>
      </p>
      <Slot name="seeking" />
      <button type="button" onClick={() => attempt(() => updateSelf({ op: "unseek" }))}>
        {t("common.cancel")}
      </button>
    </div>
  );
}
