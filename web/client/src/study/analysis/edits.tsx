import { t } from "../../lib/i18n";
import { useKeys } from "../stepper";
import { future, past, redo, study, undo, update } from "./state";
import { cut, promote } from "./tree";

/** Changes to the line on view. Undo is beside them, since on a phone a slip is saved before one has scrolled to it. */
export function Edits({ forced }: { forced?: boolean }) {
  const { at, path, root } = study.value;
  useKeys(({ key, ctrlKey, metaKey, shiftKey }) =>
    ctrlKey || metaKey ? { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()] : undefined,
  );
  const edit = (name: string, run: () => void, disabled = false) => (
    <button type="button" class="small" disabled={disabled} onClick={run}>
      {t(`analysis.${name}`)}
    </button>
  );
  return (
    <div class="row study-edits">
      {edit("undo", undo, past.value.length === 0)}
      {edit("redo", redo, future.value.length === 0)}
      {root.children.length > 0 &&
        edit("cut", () => update(cut({ ...study.value, at: forced ? at - 1 : at })), at === 0)}
      {path.some((index) => index > 0) && edit("promote", () => update(promote(study.value)))}
    </div>
  );
}
