import { type ComponentChild, render } from "preact";
import { Opening } from "../kept/heading";
import { opening } from "../kept/source";
import { followHistory } from "./history";

/** No board is shown in place of a kept analysis, since work on it would go nowhere. */
const WhenOpen = ({ board }: { board: ComponentChild }) => (opening.value ? <Opening /> : board);

export function mountBoard(root: HTMLElement, board: ComponentChild): void {
  followHistory();
  root.replaceChildren();
  render(<WhenOpen board={board} />, root);
}
