import type { EngineInterface, On } from "claude-code";
import { DOCK_COLUMNS, isPaneOpen, openPane, pane } from "../desktop-pane/open.ts";
import { dueTo } from "../src/inbox/rules/delivery.ts";
import { someOf } from "../src/inbox/text.ts";
import { bandOf, type Line, type Press } from "../src/inbox/view/band.ts";
import { clip } from "../src/inbox/view/width.ts";
import { drawLine } from "./line.tsx";
import { press } from "./press.ts";
import { session } from "./session.ts";

/** The band never takes more of the screen than this. The pane holds the rest. */
const MOST_ROWS = 7;

async function onPress($: EngineInterface, { action, n }: Press): Promise<void> {
  if (!action) return void (await openPane($, { focus: true, n }));
  const refusal = await press($, action);
  if (refusal) $.ui.toast(refusal);
}

async function linesOf($: EngineInterface, columns: number, maxRows: number): Promise<Line[]> {
  const { inbox, elsewhere, isStopped, isFirstRun } = session;
  const now = Date.now();
  const aside = (text: string): Line => [{ text: clip(`⚑ ${text}`, columns), tone: "quiet" }];
  const held = inbox && isStopped ? dueTo(inbox, await $.session.id(), now).map((item) => item.n) : [];
  const notice = [
    held.length > 0 && `You stopped the agent: it hears about ${someOf(held)} with your next message`,
    session.notice && `${session.notice}, with /inbox all`,
  ].flatMap((text) => (text ? [aside(text)] : []));
  const rows = Math.min(maxRows, MOST_ROWS) - notice.length;
  const band = inbox ? bandOf(inbox, { columns, now, maxRows: rows, elsewhere, opener: "open" }) : [];
  const lines = [...band, ...notice];
  return lines.length === 0 && isFirstRun
    ? [aside("What agents need from you will stay here. Try /inbox add Buy milk")]
    : lines;
}

/** The band has no hotkeys: in an empty prompt, a typed digit would press one. */
export function drawBand(on: On): void {
  on("ui.render", { component: "AbovePrompt" }, async ($, e, next) => {
    if (e.surface === "terminal") pane.isCramped = (e.viewport?.columns ?? 0) < DOCK_COLUMNS;
    if (e.props.hasSurvey) return next(e);
    const elements = $.ui.resolve(e);
    const { Box, Text } = elements;
    const canvas = { elements, surface: e.surface, onPress: (pressed: Press) => void onPress($, pressed) };
    const isShownInPane = await isPaneOpen($);
    const lines = session.fault || isShownInPane ? [] : await linesOf($, e.props.bodyColumns, e.props.maxRows);
    if (lines.length === 0 && (!session.fault || isShownInPane)) return next(e);
    return (
      <Box flexDirection="column">
        {session.fault ? <Text color="error">⚠ {session.fault}</Text> : lines.map((line) => drawLine(canvas, line))}
        {await next(e)}
      </Box>
    );
  });
}
