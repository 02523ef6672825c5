import { render } from "preact";
import type { Setup } from "../puzzles/api";
import { FilteredStream } from "../puzzles/filters";
import { TimedRun } from "../puzzles/run";
import { Single } from "../puzzles/stream";

function Page({ setup }: { setup: Setup }) {
  if (setup.id) return <Single id={setup.id} />;
  return setup.mode === "run" ? <TimedRun setup={setup} /> : <FilteredStream setup={setup} />;
}

const root = document.getElementById("puzzles");
if (root?.dataset.setup) {
  root.replaceChildren();
  render(<Page setup={JSON.parse(root.dataset.setup)} />, root);
}
