import { useEffect, useMemo } from "preact/hooks";
import { shownName } from "../board/points";
import { t } from "../lib/i18n";
import { send } from "../room/net/connection";
import type { OpenTable } from "../room/state/table";
import { explain } from "../room/state/toasts";
import { Decision, questionOf } from "../room/table/decision";
import { GameBoard } from "../room/table/game-board";
import { guidance } from "../room/table/guidance";
import { closeDialog, Dialog, showDialog } from "../room/ui/dialog";
import { Action, IconButton } from "../room/ui/icon";
import { sideName } from "../room/words";
import { MAX_CONDITIONS, PASS } from "../wire.gen";
import { Plan, startsWith } from "./plan";
import { usePrivate } from "./private";

function nameAction(action: string): string {
  const [op, value = action] = action.split(":");
  if (op === "declare") return t("room.declare.count", { count: value });
  if (op !== "choose") return value === PASS ? t("room.pass") : value;
  return value === "black" || value === "white" ? sideName(value) : t(`room.choice.${value}`);
}

export function ConditionsButton({ table }: { table: OpenTable }) {
  const { lines } = usePrivate(table);
  if (questionOf(table)) return null;
  return (
    <Action
      icon="branch"
      label={`${t("correspondence.plan")}${lines?.length ? ` (${lines.length})` : ""}`}
      disabled={table.myTurn.value}
      onClick={() => showDialog(<ConditionsDialog table={table} />)}
    />
  );
}

function ConditionsDialog({ table }: { table: OpenTable }) {
  const { step, layout } = table.snapshot.value;
  const nameLine = (line: string[]) => line.map((action) => shownName(nameAction(action), layout)).join(" → ");
  const { lines } = usePrivate(table);
  const plan = useMemo(() => new Plan(table), [table, step]);
  const line = plan.line.value;

  // The real game must not go on unseen behind an imagined one.
  const waiting = table.playing.value && !table.myTurn.value;
  useEffect(() => void (waiting || closeDialog()), [waiting]);

  async function store(changed: string[][]) {
    try {
      await send({ op: "conditions", table: table.number, step, lines: changed });
      await plan.show([]);
    } catch (error) {
      plan.tell(explain(error));
    }
  }

  function save() {
    const others = lines?.filter((other) => !startsWith(line, other)) ?? [];
    if (others.length < MAX_CONDITIONS) store([...others, line]);
    else plan.tell(t("correspondence.plan.full", { most: MAX_CONDITIONS }));
  }

  const isNew = plan.complete.value && !!lines && !lines.some((other) => startsWith(other, line));
  return (
    <Dialog title={t("correspondence.plan.title")}>
      <div class="plan">
        <p class={`plan-guide${plan.remark.value ? " guide-trouble" : ""}`} role="status">
          {plan.remark.value || advice(plan)}
        </p>
        <GameBoard table={plan} />
        {questionOf(plan) && <Decision key={line.length} table={plan} />}
        <div class="plan-row">
          <IconButton
            icon="takeback"
            label={t("correspondence.plan.undo")}
            disabled={line.length === 0}
            onClick={() => plan.show(line.slice(0, -1))}
          />
          {plan.myTurn.value && plan.snapshot.value.prompt?.pass && (
            <IconButton icon="pass" label={t("room.pass")} onClick={() => plan.act("move", { at: PASS })} />
          )}
          <span class="plan-line">{nameLine(line)}</span>
          <button type="button" class="primary small" disabled={!isNew} onClick={save}>
            {t("common.save")}
          </button>
        </div>
        <ul class="plain plan-saved" aria-label={t("correspondence.plan.title")}>
          {lines?.map((each) => (
            <li key={each.join()} class="plan-row">
              <button type="button" class="quiet small plan-line" onClick={() => plan.show(each)}>
                {nameLine(each)}
              </button>
              <IconButton
                icon="close"
                label={`${t("common.delete")}: ${nameLine(each)}`}
                onClick={() => store(lines.filter((other) => other !== each))}
              />
            </li>
          ))}
        </ul>
        {lines?.length === 0 && <p class="hint">{t("correspondence.plan.about")}</p>}
      </div>
    </Dialog>
  );
}

function advice(plan: Plan): string {
  const point = plan.preview.value;
  if (point)
    return t("common.sentence", { text: t("board.confirm", { point: shownName(point, plan.snapshot.value.layout) }) });
  return plan.myTurn.value ? guidance(plan.snapshot.value) : t("correspondence.plan.end");
}
