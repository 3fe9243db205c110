import * as z from "zod";

export interface Property {
  type?: string;
  enum?: string[];
  items?: Property;
  properties?: Record<string, Property>;
  required?: string[];
}

/** Every byte of a definition goes to the model with every prompt. Limits are told by the refusals. */
function lean({ type, enum: words, items, properties = {}, required }: Property): Property {
  const entries = Object.entries(properties).map(([key, property]) => [key, lean(property)]);
  return {
    type,
    enum: words,
    items: items && lean(items),
    properties: entries.length > 0 ? Object.fromEntries(entries) : undefined,
    required,
  };
}

const described = new WeakMap<z.ZodObject, Property>();

export function jsonSchemaOf(shape: z.ZodObject): Property {
  let schema = described.get(shape);
  if (!schema) {
    schema = lean(z.toJSONSchema(shape, { io: "input" }) as Property);
    schema.properties ??= {};
    described.set(shape, schema);
  }
  return schema;
}
