/** The button that leads to blocking items which have just arrived. */

import { Icon } from "../parts/icon.tsx";
import { section } from "./filter.ts";
import { list, type Row, sortRows } from "./rows.ts";
import { needsPerson, showRow } from "./selection.ts";
import { isBlocking } from "./targets.ts";

/** Whether a blocking row is below where sorting would put it. */
const isBlockingOutOfPlace = (row: Row): boolean =>
  isBlocking(row) && (row.isOutOfOrder || !isBlocking(row.placedAs)) && needsPerson(row);

/** Announces blocking items that came while the rows were held still, since they are at the end and not at the top. */
export function BlockingArrivals() {
  const arrivals = section.value === "waiting" ? list.value.rows.filter(isBlockingOutOfPlace) : [];
  const [first] = arrivals;
  if (!first) return null;
  function show(target: Row): void {
    sortRows();
    showRow(target, { scroll: "center", focus: "head" });
  }
  return (
    <button type="button" class="arrivals" onClick={() => show(first)}>
      <Icon name="flag" />
      Show {arrivals.length} new blocking {arrivals.length === 1 ? "item" : "items"}
    </button>
  );
}
