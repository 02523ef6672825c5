import { render } from "preact";
import { Analysis } from "../study/analysis/analysis";
import { followHistory } from "../study/analysis/history";

const root = document.getElementById("analysis");
if (root) {
  followHistory();
  root.replaceChildren();
  render(<Analysis />, root);
}
