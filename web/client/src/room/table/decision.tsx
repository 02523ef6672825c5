import { useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import type { OpenTable } from "../state/table";
import { Select } from "../ui/fields";
import { sideName } from "../words";
import { MarkingButtons } from "./marking";

/** Names what this person is asked to decide away from the board, or is empty. */
export function questionOf(table: OpenTable): string {
  const { proposal, prompt, step, marking, dead } = table.snapshot.value;
  if (proposal && table.asked.value) return proposal.kind;
  // Other marks are another question, so that nobody accepts what has just changed under their finger.
  if (marking && table.playing.value) return `mark ${dead}`;
  return table.myTurn.value && (prompt?.op === "choose" || prompt?.op === "declare") ? `${prompt.op} ${step}` : "";
}

/** The buttons for that question. */
export function Decision({ table }: { table: OpenTable }) {
  const { proposal, prompt, marking } = table.snapshot.value;
  if (proposal && table.asked.value) return <Answers table={table} kind={proposal.kind} />;
  if (marking) return <MarkingButtons table={table} />;
  if (prompt?.op === "declare") return <Declaration table={table} most={prompt.most ?? 1} />;
  return <Choices table={table} choices={prompt?.choices ?? []} />;
}

function Choices({ table, choices }: { table: OpenTable; choices: string[] }) {
  return (
    <div class="decision">
      {choices.map((choice) => (
        <button key={choice} type="button" class="primary" onClick={() => table.act("choose", { choice })}>
          {choice === "black" || choice === "white" ? sideName(choice) : t(`room.choice.${choice}`)}
        </button>
      ))}
    </div>
  );
}

function Answers({ table, kind }: { table: OpenTable; kind: string }) {
  return (
    <div class="decision">
      {["yes", "no", "ignore"].map((answer) => (
        <button
          key={answer}
          type="button"
          title={answer === "ignore" ? t("room.answer.ignore-hint") : undefined}
          onClick={() => table.command("answer", { kind, answer })}
        >
          {t(answer === "ignore" ? "room.answer.ignore" : `common.${answer}`)}
        </button>
      ))}
    </div>
  );
}

function Declaration({ table, most }: { table: OpenTable; most: number }) {
  const [count, setCount] = useState(Math.min(2, most));
  return (
    <div class="decision">
      <Select
        bare
        label={t("room.declare.label")}
        name="count"
        value={String(count)}
        options={Array.from({ length: most }, (_, i) => [String(i + 1), t("room.declare.count", { count: i + 1 })])}
        onChange={(chosen) => setCount(Number(chosen))}
      />
      <button type="button" class="primary" onClick={() => table.act("declare", { count })}>
        {t("room.declare")}
      </button>
    </div>
  );
}
