import { type Legend, MOVING_LEGEND } from "../../inbox/view/help-text.ts";
import { openDialog } from "./dialog.tsx";

export const openLegend = (legend: Legend): void =>
  openDialog(
    "Keys",
    <dl class="legend">
      {[...MOVING_LEGEND, ...legend].map(([keys, meaning]) => (
        <div key={keys}>
          <dt>{keys.split(" ").map((key) => (key === "…" ? key : <kbd key={key}>{key}</kbd>))}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>,
  );
