import { t } from "../../lib/i18n";
import { explain, needsLogin } from "./api";
import type { Keeper } from "./keeper";
import { copiedFrom, keep, keepAnew, keeper, opening, shared } from "./source";

function LogIn() {
  const query = new URLSearchParams({ next: location.pathname + location.search + location.hash });
  return (
    <span class="row">
      <a class="button small primary" href={`/login?${query}`}>
        {t("kept.log-in")}
      </a>
      <a class="button small" href={`/signup?${query}`}>
        {t("kept.sign-up")}
      </a>
    </span>
  );
}

/** Stands in for the board until an analysis has come. */
export function Opening() {
  const { problem } = opening.value ?? {};
  if (!problem) return <p role="status">{t("kept.opening")}</p>;
  return (
    <p class="notice warning kept-problem" role="alert">
      {t(`kept.unopened.${needsLogin(problem) ? "login" : problem === "offline" ? problem : "missing"}`)}
      {needsLogin(problem) ? <LogIn /> : <a href={location.pathname}>{t("analysis.new")}</a>}
    </p>
  );
}

function Trouble({ kept, code }: { kept: Keeper; code: string }) {
  const revive = () => {
    kept.part();
    void kept.sync();
  };
  return (
    <p class="notice warning kept-problem" role="alert">
      {needsLogin(code) ? t("kept.problem.login") : explain(code)}{" "}
      {!kept.saved.value && t(kept.exposed.value ? "kept.exposed" : "kept.waiting")}
      {needsLogin(code) && <LogIn />}
      {code === "not-found" && (
        <button type="button" class="small" onClick={revive}>
          {t("kept.anew")}
        </button>
      )}
      {code === "other-member" && (
        <button type="button" class="small" onClick={() => keepAnew(kept.name.value)}>
          {t("kept.for-other")}
        </button>
      )}
    </p>
  );
}

/** Says whose analysis this is and whether it is saved, where it cannot be missed. */
export function KeptHeading() {
  const [kept, read] = [keeper.value, shared.value];
  if (kept) {
    const problem = kept.problem.value;
    const state = kept.saved.value ? "saved" : problem ? "unsaved" : "saving";
    return (
      <>
        <p class="kept-heading">
          <strong>{kept.name.value}</strong>
          <span class={`kept-state ${problem ? "bad" : "muted"}`}>{t(`kept.state.${state}`)}</span>
        </p>
        {problem && <Trouble kept={kept} code={problem} />}
      </>
    );
  }
  const name = read?.name ?? copiedFrom.value;
  if (!name) return null;
  return (
    <p class="kept-heading">
      <strong>{read ? name : t("kept.trying")}</strong>
      {read?.key ? (
        <a class="button small" href={`?kept=${read.key}`}>
          {t("kept.edit")}
        </a>
      ) : (
        <button type="button" class="small" onClick={() => keep(name)}>
          {t("kept.take-copy")}
        </button>
      )}
    </p>
  );
}
