import { type Legend, MOVING_LEGEND } from "../../inbox/view/help-text.ts";
import { openDialog } from "./dialog.tsx";

/** Opens the dialog that lists a view's keys, after the keys that move the selection. */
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
