import type { ElementTable, EngineInterface, RenderElement, RenderSurface } from "claude-code";
import { press, submitPrompt } from "../hooks/press.ts";
import { installHint } from "../hooks/terminal-command.ts";
import { explanationRequest } from "../src/inbox/agents/telling.ts";
import type { Item } from "../src/inbox/item.ts";
import { dispatch } from "../src/inbox/store.ts";
import { oneLine, printable } from "../src/inbox/text.ts";
import {
  isWebLink,
  type Offer,
  offersFor,
  provenanceOf,
  secretCommandOf,
  secretPathOf,
} from "../src/inbox/view/view.ts";
import { drawField, type Field, report } from "./field.tsx";
import { PANE } from "./open.ts";

const replyKey = (item: Item): string => `reply-${item.n}`;

async function take(
  $: EngineInterface,
  item: Item,
  { verb, action, text }: Offer,
  surface: RenderSurface,
): Promise<void> {
  if (action) return report($, await press($, action));
  if (verb === "reply") return void (await $.ui.focus({ requestId: PANE, key: replyKey(item) }));
  if (verb === "explain") {
    submitPrompt($, explanationRequest(item));
    return report($, `Asked the agent about ${item.n}.`, false);
  }
  const { isCopied } = await $.ui.copy({ text: text ?? "", surface });
  report($, isCopied ? "Copied." : "There is no clipboard here. Select the text instead.", !isCopied);
}

/** The selected item in full, with all that can be done to it. */
export function drawCard(
  $: EngineInterface,
  elements: ElementTable,
  surface: RenderSurface,
  item: Item,
  isTitleCut: boolean,
): RenderElement {
  const { Box, Button, Code, Link, Text } = elements;
  const isTerminal = surface === "terminal";
  const offers = offersFor(item);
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
    placeholder: item.options ? "a letter, or your own words" : "your answer",
    send: (caller, words) => dispatch(caller, { type: "close", numbers: [item.n], status: "done", words }),
  };

  return (
    <Box flexDirection="column" paddingLeft={4} marginBottom={1} rowGap={isTerminal ? 0 : 1}>
      {isTitleCut && <Text bold>{oneLine(item.title)}</Text>}
      <Text dimColor>{provenanceOf(item, Date.now()).join(" · ")}</Text>
      {item.detail && <Text>{printable(item.detail)}</Text>}
      {link && (isWebLink(link) ? <Link href={link} /> : <Text>{link}</Text>)}
      {item.command && <Code source={printable(item.command)} language="sh" />}
      {item.envVar && (
        <Box flexDirection="column">
          <Text>
            Set {oneLine(item.envVar)} in {secretPathOf(item)}. To type it unseen, run this in a terminal:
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
    </Box>
  );
}
