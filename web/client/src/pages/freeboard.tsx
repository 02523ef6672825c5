import { mountBoard } from "../study/analysis/mount";
import { FreeBoard } from "../study/freeboard/freeboard";

const root = document.getElementById("analysis");
if (root) {
  const { formats = "", options = "" } = root.dataset;
  mountBoard(root, <FreeBoard formats={formats.trim().split(" ")} offered={JSON.parse(options) ?? []} />);
}
