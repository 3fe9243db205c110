import type { On } from "claude-code";
import { gistOf, subjectOf } from "../src/inbox/view/transcript.ts";
import { OUR_TOOLS } from "./tools.ts";

/** The host would print every argument, a page of detail included. Ctrl-O still does. */
export function drawTranscript(on: On): void {
  on("ui.render", { component: "ToolUse", props: { tool: OUR_TOOLS } }, ($, e, next) => {
    const { tool, input, isExpanded, isErrored, isInterrupted } = e.props;
    if (e.surface !== "terminal" || isExpanded || isErrored || isInterrupted) return next(e);
    const { Box, Text } = $.ui.resolve(e);
    return (
      <Box flexDirection="row" marginTop={1}>
        <Box minWidth={2}>
          <Text color="warning">⚑</Text>
        </Box>
        <Text>
          <Text bold>{tool.split("__").at(-1)}</Text> {subjectOf(input)}
        </Text>
      </Box>
    );
  });

  on("ui.render", { component: "ToolResult", props: { tool: OUR_TOOLS } }, (_, e, next) => {
    const { output, isExpanded } = e.props;
    return next(isExpanded || typeof output !== "string" ? e : { ...e, props: { ...e.props, output: gistOf(output) } });
  });
}
