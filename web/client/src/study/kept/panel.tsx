import { useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { study } from "../analysis/state";
import { describeGame } from "../records";
import { CopyLink } from "../share";
import { call, explain } from "./api";
import { member } from "./drafts";
import { type Keeper, LONGEST_NAME } from "./keeper";
import { copiedFrom, keep, keeper, type Shared, shared } from "./source";

/** Runs one call at a time, and words its failure. */
function useCall() {
  const [{ busy, failure }, setState] = useState<{ busy?: boolean; failure?: string }>({});
  async function run(work: () => Promise<void>) {
    if (busy) return;
    setState({ busy: true });
    await work().then(
      () => setState({}),
      ({ message }: Error) => setState({ failure: explain(message) }),
    );
  }
  const warning = failure && (
    <p class="notice warning" role="alert">
      {failure}
    </p>
  );
  return { run, warning };
}

function KeepForm() {
  const { start, about } = study.value;
  const usual = [...(copiedFrom.value || describeGame(about) || t(`game.${start.game}`))]
    .slice(0, LONGEST_NAME)
    .join("");
  return (
    <form
      class="kept-form"
      onSubmit={(event) => {
        event.preventDefault();
        keep(
          String(new FormData(event.currentTarget).get("name"))
            .replace(/[\s\p{Cc}]+/gu, " ")
            .trim() || usual,
        );
      }}
    >
      <input name="name" maxLength={LONGEST_NAME} aria-label={t("kept.name")} placeholder={t("kept.name")} />
      <button type="submit" class="small primary">
        {t("kept.keep")}
      </button>
    </form>
  );
}

function Sharing({ kept }: { kept: Keeper }) {
  const { run, warning } = useCall();
  const link = kept.link.value;
  const share = (method: string) =>
    run(async () => {
      await kept.settle();
      kept.link.value = (await kept.call<{ link: string }>(method, "/link")).link;
    });
  // The link comes where "Share" was, so that a second press cannot hit "Stop sharing".
  return (
    <>
      <p class="hint">{t(link ? "kept.shared.about" : "kept.private.about")}</p>
      {link ? (
        <>
          <input class="kept-link" readOnly aria-label={t("kept.link")} value={location.origin + link} />
          <div class="row">
            <CopyLink path={link} label={t("analysis.link")} />
            <button type="button" class="small" onClick={() => share("DELETE")}>
              {t("kept.withdraw")}
            </button>
          </div>
        </>
      ) : (
        <div class="row">
          <button type="button" class="small" onClick={() => share("PUT")}>
            {t("kept.share")}
          </button>
        </div>
      )}
      {warning}
    </>
  );
}

function Reading({ read }: { read: Shared }) {
  const { run, warning } = useCall();
  const [barred, setBarred] = useState(false);
  const nick = encodeURIComponent(read.author);
  const bar = () =>
    confirm(t("kept.bar-sure")) &&
    run(() => call("DELETE", `shared-analyses/${read.link}`).then(() => setBarred(true)));
  return (
    <>
      <p class="row">
        <a href={`/players/${nick}`}>{t("kept.by", { nick: read.author })}</a>
        {!read.key && (
          <a class="small muted" href={`/report/${nick}?analysis=${read.link}`}>
            {t("kept.report")}
          </a>
        )}
        {read.moderated && !barred && (
          <button type="button" class="small danger" onClick={bar}>
            {t("kept.bar")}
          </button>
        )}
      </p>
      {barred && <p role="status">{t("http.analysis-barred")}</p>}
      {warning}
    </>
  );
}

export function KeptPanel() {
  const [kept, read] = [keeper.value, shared.value];
  return (
    <section class="card study-panel">
      {kept ? <Sharing kept={kept} /> : read ? <Reading read={read} /> : <KeepForm />}
      {member() && <a href="/analyses">{t("kept.title")}</a>}
    </section>
  );
}
