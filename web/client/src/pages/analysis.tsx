import { Analysis } from "../study/analysis/analysis";
import { mountBoard } from "../study/analysis/mount";

const root = document.getElementById("analysis");
if (root) mountBoard(root, <Analysis />);
