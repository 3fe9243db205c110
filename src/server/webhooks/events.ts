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

/** The other way round: a family of which none is missing becomes `item.*`. */
export function shortened(types: string[]): string[] {
  const names = types.map((type) => {
    const family = type.replace(/\..*/, ".*");
    return typesNamed(family).every((each) => types.includes(each)) ? family : type;
  });
  return [...new Set(names)];
}
