import type { ElementTable, EngineInterface, RenderElement, RenderSurface } from "claude-code";
import { submitPrompt } from "../hooks/press.ts";
import { installHint } from "../hooks/terminal-command.ts";
import { explanationRequest } from "../src/inbox/agents/telling.ts";
import type { Item } from "../src/inbox/item.ts";
import { secretCommandOf } from "../src/inbox/rules/secret-advice.ts";
import { dispatch } from "../src/inbox/store.ts";
import { oneLine, printable } from "../src/inbox/text.ts";
import {
  isWebLink,
  provenanceOf,
  replyHintOf,
  secretByHandOf,
  secretTaskOf,
  UNSEEN_HINT,
} from "../src/inbox/view/facts.ts";
import { type Offer, offersAt } from "../src/inbox/view/offers.ts";
import { copyReceiptOf } from "../src/inbox/view/receipts.ts";
import { widthOf } from "../src/inbox/view/width.ts";
import { act } from "./act.ts";
import { drawField, type Field, report } from "./field.tsx";
import { PANE } from "./open.ts";

const replyKey = (item: Item): string => `reply-${item.n}`;

const INDENT = 4;

/** The origin, the field, the keys and the margin; and what a secret adds. */
const OWN_ROWS = 4;
const SECRET_ROWS = 5;

/** A detail of up to this many rows is never in the way. */
const SHORT_ROWS = 3;

/** About how many rows the texts take in a terminal, which wraps them and does not say where. */
function rowsOf(texts: (string | undefined)[], columns: number): number {
  const width = Math.max(1, columns - 2 * INDENT);
  const lines = texts.flatMap((text) => text?.split("\n") ?? []);
  return lines.reduce((rows, line) => rows + (Math.ceil(widthOf(line) / width) || 1), 0);
}

/** How many of the pane's `rows` the item's card leaves, and whether its detail would push its keys out of sight. */
export function fitOf(item: Item, columns: number, rows: number): { spare: number; isDetailLast: boolean } {
  const { title, detail, link, command, options = [], envVar } = item;
  const spare =
    rows -
    rowsOf([title, detail, link, command, secretByHandOf(item), ...options], columns) -
    OWN_ROWS -
    (envVar ? SECRET_ROWS : 0);
  return { spare, isDetailLast: spare < 0 && rowsOf([detail], columns) > SHORT_ROWS };
}

async function take(
  $: EngineInterface,
  item: Item,
  { verb, action, text, what }: Offer,
  surface: RenderSurface,
): Promise<void> {
  if (action) return act($, action);
  if (verb === "reply") return void (await $.ui.focus({ requestId: PANE, key: replyKey(item) }));
  if (verb === "explain") {
    submitPrompt($, explanationRequest(item));
    return report($, `Asked the agent about ${item.n}.`, false);
  }
  const { isCopied } = await $.ui.copy({ text: text ?? "", surface });
  report($, isCopied ? copyReceiptOf(what) : "There is no clipboard here. Select the text instead.", !isCopied);
}

/** The selected item in full, with all that can be done to it. */
export function drawCard(
  $: EngineInterface,
  elements: ElementTable,
  surface: RenderSurface,
  item: Item,
  { isTitleCut, isDetailLast }: { isTitleCut: boolean; isDetailLast: boolean },
): RenderElement {
  const { Box, Button, Code, Link, Text } = elements;
  const isTerminal = surface === "terminal";
  const offers = offersAt(item, Date.now());
  const link = item.link && oneLine(item.link);
  const button = (offer: Offer): RenderElement => (
    <Button
      key={`${offer.verb}-${offer.key}-${item.n}`}
      label={offer.label}
      hotkey={offer.key}
      {...(isTerminal && { plain: true })}
      {...(!isTerminal && (offer.key === "a" || offer.verb === "done") && { variant: "primary" })}
      onPress={(e) => void take($, item, offer, e.surface)}
    />
  );
  const reply: Field = {
    key: replyKey(item),
    label: "Reply",
    placeholder: replyHintOf(item),
    send: (caller, words) => dispatch(caller, { type: "close", numbers: [item.n], status: "done", words }),
  };

  const detail = item.detail && <Text>{printable(item.detail)}</Text>;
  const byHand = secretByHandOf(item);

  return (
    <Box flexDirection="column" paddingLeft={INDENT} marginBottom={1} rowGap={isTerminal ? 0 : 1}>
      {isTitleCut && <Text bold>{oneLine(item.title)}</Text>}
      <Text dimColor>{provenanceOf(item, Date.now()).join(" · ")}</Text>
      {!isDetailLast && detail}
      {link && (isWebLink(link) ? <Link href={link} /> : <Text>{link}</Text>)}
      {item.command && <Code source={printable(item.command)} language="sh" />}
      {byHand && <Text>{byHand}</Text>}
      {item.envVar && (
        <Box flexDirection="column">
          <Text>
            {secretTaskOf(item)}. {UNSEEN_HINT}
          </Text>
          <Code source={secretCommandOf(item)} language="sh" />
          <Text dimColor>Not installed yet? {installHint($)}</Text>
        </Box>
      )}
      {offers.filter(({ verb }) => verb === "choose").map(button)}
      {offers.some(({ verb }) => verb === "reply") && drawField($, elements, reply)}
      <Box flexDirection="row" flexWrap="wrap" columnGap={2}>
        {offers.filter(({ verb }) => verb !== "choose" && (isTerminal || verb !== "reply")).map(button)}
      </Box>
      {isDetailLast && <Text dimColor>The detail follows. ↑ and ↓ scroll.</Text>}
      {isDetailLast && detail}
    </Box>
  );
}
