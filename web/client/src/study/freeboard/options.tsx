import { hasMessage, t } from "../../lib/i18n";
import { type Chosen, withOption } from "../../lib/options";
import type { Option } from "../../wire.gen";

/** The game's options. Choosing another begins a new study. */
export function Options({
  offered,
  chosen,
  onChange,
}: {
  offered: Option[];
  chosen?: Chosen;
  onChange(chosen: Chosen): void;
}) {
  return (
    <div class="study-options">
      {offered.map(({ name, values }) => {
        const current = chosen?.[name] ?? values[0] ?? "";
        return (
          <label key={name} class="field">
            {t(`game.option.${name}`)}
            <select
              value={JSON.stringify(current)}
              onChange={(event) => onChange(withOption(offered, chosen, name, JSON.parse(event.currentTarget.value)))}
            >
              {[...new Set([...values, current])].map((value) => (
                <option key={value} value={JSON.stringify(value)}>
                  {hasMessage(`game.option.${name}.${value}`) ? t(`game.option.${name}.${value}`) : value}
                </option>
              ))}
            </select>
          </label>
        );
      })}
    </div>
  );
}
