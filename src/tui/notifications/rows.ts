import { oneLine } from "../../inbox/text.ts";
import { clipped } from "../../inbox/view/band.ts";
import { agoOf } from "../../inbox/view/durations.ts";
import { clip, widthOf } from "../../inbox/view/width.ts";
import { type Notification, SOURCE_LABELS, type SourceStatus } from "../../sources/model.ts";
import { type NotificationOffer, offersFor, rowOf, statusFactsOf } from "../../sources/view.ts";
import { spaced } from "../card.ts";
import { legendLines, wordLines } from "../layout.ts";
import { padded } from "../list-lines.ts";
import type { CustomRow, RowKey } from "../row.ts";

/** A title keeps this much room before its place is given any. */
const TITLE_COLUMNS = 40;

export const statusLine = (status: SourceStatus): string => statusFactsOf(status, Date.now()).join(" · ");

export function notificationRow(
  notification: Notification,
  sources: SourceStatus[],
  take: (offer: NotificationOffer) => Promise<void>,
): CustomRow {
  const { id, source, title, body, place, reason, url } = notification;
  const offers = () => offersFor(notification, sources, Date.now());
  return {
    id,
    name: SOURCE_LABELS[source],
    text: [source, title, body, place, reason].join("\n"),
    line(columns, now) {
      const { isUnread, age } = rowOf(notification, now);
      const where = place && columns >= TITLE_COLUMNS + 20 ? clip(oneLine(place), columns - TITLE_COLUMNS - 10) : "";
      const end = `  ${[where, age].filter(Boolean).join(" · ")}`;
      const room = columns - widthOf(end) - 2;
      return [
        { text: isUnread ? "● " : "  ", tone: "accent" },
        { text: padded(clip(oneLine(title), room), room), tone: isUnread ? "title" : undefined },
        { text: end, tone: "quiet" },
      ];
    },
    panel(columns) {
      const { marks } = rowOf(notification, Date.now());
      const facts = [SOURCE_LABELS[source], ...marks, agoOf(notification.updatedAt, Date.now())].join(" · ");
      const hints = offers().map(({ key, label }) => ({ key, label }));
      return {
        body: spaced(
          [...wordLines(title, columns, "title"), ...wordLines(facts, columns, "quiet")],
          body && wordLines(body, columns),
          url && wordLines(url, columns, "accent"),
        ),
        foot: legendLines(hints, columns),
      };
    },
    keys: () =>
      offers().flatMap((offer): RowKey[] =>
        [offer.key, ...(offer.verb === "open" ? ["return"] : [])].map((key) => ({ key, run: () => take(offer) })),
      ),
  };
}

/** It takes a row, so that a list which is out of date never passes for the whole truth. */
export const faultRow = (name: string, standing: string, error: string): CustomRow => ({
  id: `fault ${name}`,
  name,
  line: (columns) => clipped([{ text: `⚠ ${oneLine(error)}`, tone: "urgent" }], columns),
  panel: (columns) => ({
    body: spaced(wordLines(error, columns, "urgent"), wordLines(standing, columns, "quiet")),
    foot: [],
  }),
  keys: () => [],
});
