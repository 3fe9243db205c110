import { oneLine } from "../../inbox/text.ts";
import { agoOf } from "../../inbox/view/durations.ts";
import { clipped } from "../../inbox/view/line.ts";
import { clip, widthOf } from "../../inbox/view/width.ts";
import { type Notification, SOURCE_LABELS, type SourceStatus } from "../../sources/model.ts";
import {
  linksOf,
  type NotificationOffer,
  offersFor,
  rowOf,
  type SourceNotice,
  statusFactsOf,
} from "../../sources/view.ts";
import { spaced } from "../card.ts";
import { legendLines, wordLines } from "../layout.ts";
import { padded } from "../list-lines.ts";
import type { CustomRow, RowKey } from "../row.ts";

/** The rows of the Notifications tab. */

/** A title keeps this much room before its place is given any. */
const TITLE_COLUMNS = 40;

export const statusLine = (status: SourceStatus): string => statusFactsOf(status, Date.now()).join(" · ");

export function notificationRow(
  notification: Notification,
  sources: SourceStatus[],
  runOffer: (offer: NotificationOffer) => Promise<void>,
): CustomRow {
  const { id, source, title, body, place, reason } = notification;
  const offers = () => offersFor(notification, sources, Date.now());
  return {
    id,
    name: SOURCE_LABELS[source],
    text: [source, title, body, place, reason].join("\n"),
    line(columns, now) {
      const { isUnread, marks, hasFailure, age } = rowOf(notification, now);
      const mark = marks[0] ? `  ${clip(oneLine(marks[0]), Math.floor(columns / 2) - 2)}` : "";
      const spare = columns - widthOf(mark) - TITLE_COLUMNS;
      const where = place && spare >= 20 ? clip(oneLine(place), spare - 10) : "";
      const end = `  ${[where, age].filter(Boolean).join(" · ")}`;
      const room = columns - widthOf(mark + end) - 2;
      return [
        { text: isUnread ? "● " : "  ", tone: "accent" },
        { text: padded(clip(oneLine(title), room), room), tone: isUnread ? "title" : undefined },
        { text: mark, tone: hasFailure ? "urgent" : "quiet" },
        { text: end, tone: "quiet" },
      ];
    },
    panel(columns) {
      const row = rowOf(notification, Date.now());
      const facts = [row.source, ...row.facts, ...row.marks, agoOf(notification.updatedAt, Date.now())].join(" · ");
      const hints = offers().map(({ key, label }) => ({ key, label }));
      return {
        body: spaced(
          [...wordLines(title, columns, "title"), ...wordLines(facts, columns, "quiet")],
          body && wordLines(body, columns),
          linksOf(notification).flatMap(({ label, url }) =>
            wordLines(label ? `${label}: ${url}` : url, columns, "accent"),
          ),
        ),
        foot: legendLines(hints, columns),
      };
    },
    keys: () =>
      offers().flatMap((offer): RowKey[] =>
        [offer.key, ...(offer.verb === "open" ? ["return"] : [])].map((key) => ({ key, run: () => runOffer(offer) })),
      ),
  };
}

const DISMISS_KEY = "x";

/** The row for an error, a refused action or a warning. `status` is the source's, and shows in the panel. */
export function noticeRow(
  { key, text, isWarning, dismiss }: SourceNotice,
  status?: SourceStatus,
  onDismiss?: (target: NonNullable<SourceNotice["dismiss"]>["target"]) => Promise<void>,
): CustomRow {
  const tone = isWarning ? "quiet" : "urgent";
  const keys =
    dismiss && onDismiss ? [{ key: DISMISS_KEY, label: dismiss.label, run: () => onDismiss(dismiss.target) }] : [];
  return {
    id: `notice ${key}`,
    name: status ? SOURCE_LABELS[status.source] : "Sources",
    line: (columns) => clipped([{ text: `⚠ ${oneLine(text)}`, tone }], columns),
    panel: (columns) => ({
      body: spaced(
        wordLines(text, columns, isWarning ? undefined : tone),
        status && wordLines(statusLine(status), columns, "quiet"),
      ),
      foot: keys.length > 0 ? legendLines(keys, columns) : [],
    }),
    keys: () => keys,
  };
}
