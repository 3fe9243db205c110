export const EVENT_TYPES = [
  ...["item.created", "item.closed", "item.reopened"],
  ...["message.sent", "message.delivered", "message.acked", "message.cancelled", "message.expired"],
  ...["task.submitted", "task.updated"],
];

export interface Happening {
  type: string;
  at: number;
  data: Record<string, unknown>;
}

export const isAboutItem = (type: string): boolean => type.startsWith("item.");

/** `item`, `item.*` and `*` name several. */
export const typesNamed = (pattern: string): string[] =>
  EVENT_TYPES.filter((type) => pattern === "*" || `${type}.`.startsWith(`${pattern.replace(/\.\*$/, "")}.`));
