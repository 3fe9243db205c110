import type { ElementTable, RenderElement, RenderSurface } from "claude-code";

/**
 * Draws `upper` above `lower`, with `lower` first in the order of focus.
 *
 * In a terminal the host remembers the focus as a position among the buttons and fields. If a row or an option
 * appeared before the reply field in that order, the focus would slip to a button while the person types, and Enter
 * would press it. So everything whose number can change comes after the field.
 */
export function stackWithLowerFirst(
  { Box }: ElementTable,
  surface: RenderSurface,
  upper: RenderElement,
  lower: RenderElement,
): RenderElement {
  return surface === "terminal" ? (
    <Box flexDirection="column-reverse">
      {lower}
      {upper}
    </Box>
  ) : (
    <Box flexDirection="column" rowGap={1}>
      {upper}
      {lower}
    </Box>
  );
}
