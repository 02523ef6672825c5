// The list of kept analyses saves what closed tabs have left, and shows what it could not.
import { render } from "preact";
import { t } from "../lib/i18n";
import { drafts, dropDraft } from "../study/kept/drafts";
import { saveLeftovers } from "../study/kept/leftovers";

function show(root: HTMLElement): void {
  const discard = (id: string) => {
    if (confirm(t("kept.discard-sure"))) dropDraft(id);
    show(root);
  };
  render(
    drafts().map(({ id, draft }) => (
      <p key={id} class="notice warning kept-problem">
        {t("kept.draft")}
        <a href={`${draft.board}?kept=${draft.key}`}>{draft.name}</a>
        <button type="button" class="small" onClick={() => discard(id)}>
          {t("kept.discard")}
        </button>
      </p>
    )),
    root,
  );
}

const root = document.getElementById("drafts");
if (root) void saveLeftovers().then((saved) => (saved > 0 ? location.reload() : show(root)));
