import * as z from "zod";

/** Builds the JSON Schema of a tool's arguments from their Zod schema. */

export interface Property {
  type?: string;
  enum?: string[];
  items?: Property;
  properties?: Record<string, Property>;
  required?: string[];
}

/**
 * Strips limits and defaults from a schema. A definition goes to the model with every prompt, and a refusal names the
 * limit anyway.
 */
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
