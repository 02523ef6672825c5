import { useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { memory } from "../room/memory";
import { send } from "../room/net/connection";
import { myNick } from "../room/state/self";
import type { OpenTable } from "../room/state/table";
import { Dialog, showDialog } from "../room/ui/dialog";
import { IconButton } from "../room/ui/icon";
import { MAX_NOTES_LENGTH } from "../wire.gen";
import { usePrivate } from "./private";

export function NotesButton({ table }: { table: OpenTable }) {
  const { notes } = usePrivate(table);
  return (
    <IconButton
      icon="notes"
      class={notes ? "has-notes" : ""}
      label={t("correspondence.notes")}
      onClick={() => showDialog(<NotesDialog table={table} />)}
    />
  );
}

function NotesDialog({ table }: { table: OpenTable }) {
  const { notes } = usePrivate(table);
  // A tap beside the dialog, or a reload, must not cost what was typed.
  const kept = memory<string>("sessionStorage", `notes.${myNick.value}.${table.snapshot.value.code}`);
  const [draft, setDraft] = useState(kept.read);

  async function run() {
    if (draft === undefined) return;
    await send({ op: "notes", table: table.number, text: draft });
    kept.write();
  }

  return (
    <Dialog title={t("correspondence.notes")} submit={{ label: t("common.save"), run }}>
      <label class="field">
        <span class="hint">{t("correspondence.notes.about")}</span>
        <textarea
          name="notes"
          rows={7}
          dir="auto"
          maxLength={MAX_NOTES_LENGTH}
          readOnly={notes === undefined}
          value={draft ?? notes ?? ""}
          onInput={({ currentTarget: { value } }) => {
            setDraft(value);
            kept.write(value);
          }}
        />
      </label>
      {draft !== undefined && draft !== notes && <p class="hint">{t("correspondence.unsaved")}</p>}
    </Dialog>
  );
}
