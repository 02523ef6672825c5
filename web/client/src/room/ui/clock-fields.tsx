import { t } from "../../lib/i18n";
import type { TimeControl } from "../../wire.gen";
import { describeTime } from "../words";

const MINUTES = [1, 2, 3, 5, 7, 10, 15, 20, 30];
const USUAL_PERIOD = 30;

interface Props {
  time: TimeControl;
  /** Lets 0 minutes mean no clock. */
  optional?: boolean;
  change(changes: Partial<TimeControl>): void;
}

export function ClockFields({ time: { minutes, increment, periods = 0, period }, optional, change }: Props) {
  return (
    <>
      <div class="pair">
        <NumberField
          name="minutes"
          value={minutes}
          min={optional || periods ? 0 : 1}
          max={999}
          onChange={(n) => change({ minutes: n })}
        />
        <NumberField name="increment" value={increment} min={0} max={180} onChange={(n) => change({ increment: n })} />
      </div>
      <div class="presets">
        {(optional ? [0, ...MINUTES] : MINUTES).map((each) => (
          <button
            key={each}
            type="button"
            aria-label={describeTime({ minutes: each, increment: 0 })}
            aria-pressed={each === minutes && !(periods && !each)}
            onClick={() => change(each ? { minutes: each } : { minutes: 0, periods: 0 })}
          >
            {each || "∞"}
          </button>
        ))}
      </div>
      <div class="pair">
        <NumberField
          name="periods"
          value={periods}
          min={0}
          max={10}
          onChange={(n) => change({ periods: n, period: period || USUAL_PERIOD })}
        />
        {periods > 0 && (
          <NumberField
            name="period"
            value={period ?? USUAL_PERIOD}
            min={5}
            max={300}
            onChange={(n) => change({ period: n })}
          />
        )}
      </div>
    </>
  );
}

interface NumberProps {
  name: string;
  value: number;
  min: number;
  max: number;
  onChange(value: number): void;
}

function NumberField({ name, value, onChange, ...range }: NumberProps) {
  return (
    <label class="field">
      {t(`room.settings.${name}`)}
      <input
        type="number"
        inputMode="numeric"
        required
        name={name}
        value={Number.isNaN(value) ? "" : value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        {...range}
      />
    </label>
  );
}
