import * as z from "zod";

export interface Property {
  type?: string;
  enum?: string[];
  items?: Property;
  properties?: Record<string, Property>;
  required?: string[];
}

/** Every byte of a definition goes to the model with every prompt. Limits are told by the refusals. */
function withoutConstraints({ type, enum: words, items, properties = {}, required }: Property): Property {
  const entries = Object.entries(properties).map(([key, property]) => [key, withoutConstraints(property)]);
  return {
    type,
    enum: words,
    items: items && withoutConstraints(items),
    properties: entries.length > 0 ? Object.fromEntries(entries) : undefined,
    required,
  };
}

const cache = new WeakMap<z.ZodObject, Property>();

export function jsonSchemaOf(shape: z.ZodObject): Property {
  let schema = cache.get(shape);
  if (!schema) {
    schema = withoutConstraints(z.toJSONSchema(shape, { io: "input" }) as Property);
    schema.properties ??= {};
    cache.set(shape, schema);
  }
  return schema;
}
