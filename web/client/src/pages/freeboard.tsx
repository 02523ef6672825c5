import { render } from "preact";
import { FreeBoard } from "../study/freeboard/freeboard";

const root = document.getElementById("analysis");
if (root) {
  const { game = "", formats = "", options = "" } = root.dataset;
  root.replaceChildren();
  render(<FreeBoard game={game} formats={formats.trim().split(" ")} offered={JSON.parse(options) ?? []} />, root);
}
