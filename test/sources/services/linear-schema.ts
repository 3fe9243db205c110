import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { buildSchema, extendSchema, parse } from "graphql";

/**
 * Linear's GraphQL schema. Its SDK does not ship the schema itself, but ships the TypeScript that was generated from
 * it, one declaration for each type and each field's arguments, and that is read back here.
 */

const BUILT_IN = ["ID", "String", "Boolean", "Int", "Float"];

function declarations() {
  const folder = join(dirname(createRequire(import.meta.url).resolve("@linear/sdk/package.json")), "dist");
  const file = readdirSync(folder).find((name) => /^index-.*\.d\.mts$/.test(name));
  return readFileSync(join(folder, file), "utf8").replace(/\/\*\*[\s\S]*?\*\//g, "");
}

function typeOf(text) {
  const [, wrapper, inner] = /^(\w+)<(.*)>$/.exec(text) ?? [];
  if (wrapper === "Array") return `[${typeOf(inner)}]!`;
  return wrapper ? typeOf(inner).slice(0, -1) : `${/^Scalars\["(\w+)"\]$/.exec(text)?.[1] ?? text}!`;
}

function build() {
  const source = declarations();
  const types = new Map();
  for (const [, name, parents, body] of source.matchAll(/^type (\w+) = ((?:\w+ & )*)\{\n([\s\S]*?)^\};/gm)) {
    const fields = [...body.matchAll(/^ +(\w+)(\??): (.+);$/gm)].filter(([, field]) => field !== "__typename");
    types.set(name, { parents, fields, isObject: body.includes("__typename?") });
  }
  const enums = new Map(
    [...source.matchAll(/^declare enum (\w+) \{([^}]*)\}/gm)].map(([, name, body]) => [name, body]),
  );

  const definitions = new Map(BUILT_IN.map((name) => [name, ""]));
  const queue = [];
  const need = (name, isInput = false) => {
    if (!definitions.has(name)) queue.push([name, isInput]);
    definitions.set(name, definitions.get(name) ?? "");
  };
  const fieldsOf = (owner, isInput) =>
    types.get(owner).fields.map(([, name, isOptional, text]) => {
      // An optional input that cannot be null has a default.
      const type = isOptional ? typeOf(text).replace(/!$/, "") : typeOf(text);
      need(type.replace(/\W/g, ""), isInput);
      const args = `${owner}${name[0].toUpperCase()}${name.slice(1)}Args`;
      return `${name}${types.has(args) ? `(${fieldsOf(args, true)})` : ""}: ${type}`;
    });

  const isNotification = (name) => /\bNotification &/.test(types.get(name).parents);
  for (const name of ["Query", "Mutation", ...[...types.keys()].filter(isNotification)]) need(name);
  for (const [name, isInput] of queue) {
    if (enums.has(name)) definitions.set(name, `enum ${name} { ${enums.get(name).match(/(?<=")\w+(?=")/g)} }`);
    else if (!types.has(name)) definitions.set(name, `scalar ${name}`);
    else {
      const kind = isInput ? "input" : types.get(name).isObject ? "type" : "interface";
      const parent = isNotification(name) ? "implements Notification" : "";
      definitions.set(name, `${kind} ${name} ${parent} { ${fieldsOf(name, isInput)} }`);
    }
  }
  return buildSchema([...definitions.values()].join("\n"), { assumeValid: true });
}

let schema;
export const linearSchema = () => (schema ??= build());

export const notificationTypes = () =>
  linearSchema().getPossibleTypes(linearSchema().getType("Notification")).map(String);

let served;
/** The schema with the fields that Linear serves on every notification, but leaves out of its SDK as internal. */
export function servedSchema() {
  const owners = ["interface Notification", ...notificationTypes().map((name) => `type ${name}`)];
  const extensions = owners.map((owner) => `extend ${owner} { title: String! subtitle: String! url: String! }`);
  served ??= extendSchema(linearSchema(), parse(extensions.join("\n")), { assumeValid: true });
  return served;
}
