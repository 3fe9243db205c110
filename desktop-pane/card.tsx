import type { ElementTable, EngineInterface, RenderElement, RenderSurface } from "claude-code";
import { listOf, submitPrompt } from "../hooks/interaction.ts";
import { installHint } from "../hooks/terminal-command.ts";
import { explanationRequest } from "../src/inbox/agents/outcome-text.ts";
import { InboxError } from "../src/inbox/error.ts";
import { writtenForNotice } from "../src/inbox/interaction/drafts.ts";
import type { ActionReceipt } from "../src/inbox/interaction/project-list.ts";
import { type Item, isOpen } from "../src/inbox/item.ts";
import { secretCommandOf } from "../src/inbox/rules/secret-advice.ts";
import { oneLine, printable } from "../src/inbox/text.ts";
import {
  endingFactsOf,
  isWebLink,
  MASKED_ENTRY_HINT,
  provenanceOf,
  replyHintOf,
  secretByHandOf,
  secretTaskOf,
} from "../src/inbox/view/facts.ts";
import { isWait } from "../src/inbox/view/host-rows.ts";
import { type Offer, offersAt, reopeningOf } from "../src/inbox/view/offers.ts";
import { askerFactsOf } from "../src/inbox/view/other-agents.ts";
import { copyReceiptOf } from "../src/inbox/view/receipts.ts";
import { widthOf } from "../src/inbox/view/width.ts";
import { CARD_INDENT, type CardLayout } from "./card-layout.ts";
import { drawField, type PaneField } from "./field.tsx";
import { stackWithLowerFirst } from "./focus-order.tsx";
import { PANE } from "./open.ts";
import { requirePressAllowed, runPress } from "./run-press.ts";
import { drawSpareKeys } from "./spare-keys.tsx";

/** Draws the pane's card: the selected item in full, with its buttons and its reply field. */

const replyKeyOf = (item: Item): string => `reply-${item.n}`;

/** An app may cut a button's label that is longer than this. */
const BUTTON_COLUMNS = 32;

async function runOffer(
  $: EngineInterface,
  item: Item,
  offer: Offer,
  surface: RenderSurface,
): Promise<ActionReceipt | undefined> {
  const list = listOf($);
  const { verb, action, text = "", what } = offer;
  list.shortcuts(offer.key, Date.now());
  // Opening a reply changes nothing, and refusing it would turn the words that follow into hotkeys.
  if (verb === "reply") return void (await $.ui.focus({ requestId: PANE, key: replyKeyOf(item) }));
  requirePressAllowed($, item.id, offer.key);
  if (action) return list.perform(item, action);
  if (verb === "explain") {
    submitPrompt($, explanationRequest(item));
    return { text: `Asked the agent about ${item.n}.` };
  }
  if ((await $.ui.copy({ text, surface })).isCopied) return { text: copyReceiptOf(what) };
  throw new InboxError("unavailable", "There is no clipboard here. Select the text instead.");
}

/** Only a terminal draws the options' letters, so only there can a typed letter pick one. */
function replyFieldOf($: EngineInterface, item: Item, hasLetters: boolean): PaneField {
  const list = listOf($);
  return {
    key: replyKeyOf(item),
    label: "Reply",
    // The host's field ignores a pasted image without telling anyone.
    placeholder: `${replyHintOf(hasLetters ? item : { ...item, options: undefined })} (no images)`,
    value: list.drafts.textOf(item.id),
    onInput(text) {
      list.drafts.type(item.id, text);
      // Typing in a snoozed item's field is a choice of that item, so no arrival may take the selection from it.
      if (item.id === list.selection.selectedId) list.selection.select(item.id);
      if (item.replacedBy) $.ui.invalidate("ui.render");
    },
    send: (words) =>
      list.perform(item, { type: "close", numbers: [item.n], status: "done", words, isVerbatim: !hasLetters }),
  };
}

/** Draws the card for one item. */
export function drawCard(
  $: EngineInterface,
  elements: ElementTable,
  surface: RenderSurface,
  item: Item,
  { isTitleCut, isDetailLast, areOptionsCut }: CardLayout & { isTitleCut: boolean },
): RenderElement {
  const { Box, Button, Code, Link, Text } = elements;
  const list = listOf($);
  const isTerminal = surface === "terminal";
  const offers = isOpen(item) ? offersAt(item, Date.now()) : [reopeningOf(item)];

  const button = (offer: Offer, hasHotkey = true): RenderElement => (
    <Button
      key={`${offer.verb}-${offer.key}-${item.n}`}
      label={hasHotkey ? offer.label : `${offer.key}: ${offer.label}`}
      {...(hasHotkey && { hotkey: offer.key })}
      {...(isTerminal && { plain: true })}
      {...(!isTerminal &&
        offer === offers[0] &&
        (offer.verb === "choose" || offer.verb === "done") && { variant: "primary" })}
      onPress={(e) => void runPress($, () => runOffer($, item, offer, e.surface))}
    />
  );
  const option = (offer: Offer): RenderElement =>
    isTerminal ? (
      button({ ...offer, label: offer.labelAfterKey ?? offer.label }, !areOptionsCut)
    ) : widthOf(offer.label) <= BUTTON_COLUMNS ? (
      button(offer)
    ) : (
      <Box flexDirection="column" alignItems="flex-start">
        <Text>{offer.label}</Text>
        {button({ ...offer, label: "Choose this" })}
      </Box>
    );
  const keys = (
    <Box flexDirection="row" flexWrap="wrap" columnGap={2}>
      {offers.filter(({ verb }) => verb !== "choose" && (isTerminal || verb !== "reply")).map((offer) => button(offer))}
    </Box>
  );
  // An item that closed elsewhere keeps its field. Without it, words still being typed would be taken for hotkeys.
  const hasField = item.kind !== "secret" && (isOpen(item) || !list.actions.undoOffer(item.id));
  const field = hasField && drawField($, elements, replyFieldOf($, item, isTerminal));

  const link = item.link && oneLine(item.link);
  const detail = item.detail && <Text>{printable(item.detail)}</Text>;
  const facts = isOpen(item) ? provenanceOf(item, Date.now()) : [endingFactsOf(item, Date.now())];
  const byHand = secretByHandOf(item);
  const writtenFor = list.drafts.get(item.id)?.writtenFor;

  // A key may still be down: the one that closed this item, or that of a wait from which the selection has just come.
  const hasSpareKeys = isTerminal && (!isOpen(item) || list.selection.rows.some(isWait) || list.waits.answers.isLatest);
  const hotkeys = offers.flatMap(({ verb, key }) => (verb === "choose" && areOptionsCut ? [] : key));

  const rowGap = isTerminal ? 0 : 1;
  const question = (
    <Box flexDirection="column" rowGap={rowGap}>
      {isTitleCut && <Text bold>{oneLine(item.title)}</Text>}
      <Text dimColor>{[...facts, ...askerFactsOf(item, list.waits.others)].join(" · ")}</Text>
      {writtenFor !== undefined && isOpen(item) && <Text color="warning">{writtenForNotice(item, writtenFor)}</Text>}
      {areOptionsCut && item.options && isOpen(item) && (
        <Text dimColor>↓ scrolls to the rest. Click an option, or reply with its letter.</Text>
      )}
      {!isDetailLast && detail}
      {link && (isWebLink(link) ? <Link href={link} /> : <Text>{link}</Text>)}
      {item.command && <Code source={printable(item.command)} language="sh" />}
      {byHand && <Text>{byHand}</Text>}
      {item.envVar && isOpen(item) && (
        <Box flexDirection="column">
          <Text>
            {secretTaskOf(item)}. {MASKED_ENTRY_HINT}
          </Text>
          <Code source={secretCommandOf(item)} language="sh" />
          <Text dimColor>Not installed yet? {installHint($)}</Text>
        </Box>
      )}
      {offers.filter(({ verb }) => verb === "choose").map(option)}
    </Box>
  );
  return (
    <Box flexDirection="column" paddingLeft={CARD_INDENT} marginBottom={1} rowGap={rowGap}>
      {field ? stackWithLowerFirst(elements, surface, question, field) : question}
      {keys}
      {isDetailLast && <Text dimColor>The detail follows. ↑ and ↓ scroll.</Text>}
      {isDetailLast && detail}
      {hasSpareKeys && drawSpareKeys($, elements, hotkeys)}
    </Box>
  );
}
