import type { On } from "claude-code";
import { toolCallSubjectOf } from "../src/inbox/view/tool-call-subject.ts";
import { OUR_TOOLS, resultSummaries } from "./tools.ts";

/** Draws our tool calls and their results in one line each. The host would print every argument; Ctrl-O still does. */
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
          <Text bold>{tool.split("__").at(-1)}</Text> {toolCallSubjectOf(input)}
        </Text>
      </Box>
    );
  });

  on("ui.render", { component: "ToolResult", props: { tool: OUR_TOOLS } }, (_, e, next) => {
    const summary = resultSummaries.get(e.props.tool_use_id);
    return next(e.props.isExpanded || !summary ? e : { ...e, props: { ...e.props, output: summary } });
  });
}
