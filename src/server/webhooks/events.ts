/** The types of webhook event, and the patterns that name several of them. */

export const EVENT_TYPES = [
  ...["item.created", "item.closed", "item.reopened"],
  ...["message.sent", "message.delivered", "message.acked", "message.cancelled", "message.expired"],
  ...["task.submitted", "task.updated"],
];

export interface WebhookEvent {
  type: string;
  at: number;
  data: Record<string, unknown>;
}

export const isAboutItem = (type: string): boolean => type.startsWith("item.");

/** Returns the event types that a pattern names. `item`, `item.*` and `*` each name several. */
export const typesNamed = (pattern: string): string[] =>
  EVENT_TYPES.filter((type) => pattern === "*" || `${type}.`.startsWith(`${pattern.replace(/\.\*$/, "")}.`));

/** Shortens a list of types for display: a complete family becomes a pattern such as `item.*`. */
export function shortened(types: string[]): string[] {
  const names = types.map((type) => {
    const family = type.replace(/\..*/, ".*");
    return typesNamed(family).every((each) => types.includes(each)) ? family : type;
  });
  return [...new Set(names)];
}
