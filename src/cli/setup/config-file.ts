/** Plans the change that adds our entries to one of a host's files or removes them, and applies it. */
import * as fs from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InboxError, messageOf } from "../../inbox/error.ts";
import { type ConfigEntry, type Format, isTable, matchesOf } from "./document.ts";
import { commandWordsOf } from "./entries.ts";
import type { Config } from "./hosts.ts";
import { JSON_FORMAT } from "./json.ts";
import { type Receipt, readReceipt, writeReceipt } from "./receipt.ts";
import { replaceFile, targetOf } from "./replace-file.ts";
import { TOML_FORMAT } from "./toml.ts";

/** A planned change to one file. A missing file has no text. */
export interface Edit {
  file: string;
  before?: string;
  after?: string;
  receipt?: Receipt;
  /** The names of the entries that are left as they are because the person wrote them. */
  keptEntries: string[];
}

const formatOf = (file: string): Format => (file.endsWith(".toml") ? TOML_FORMAT : JSON_FORMAT);
const withoutLayout = (text: string): string => text.replace(/[\s{}]/g, "");

/** As in `mcpServers.agent-inbox`. An entry in a list is told from its neighbours by its last word. */
function nameOf({ within, key, value }: ConfigEntry): string {
  if (key !== undefined) return [...within, key].join(".");
  return `${within.join(".")} (${commandWordsOf(value).at(-1) ?? value})`;
}

/** Runs `work`, and turns its error into a refusal that names the file. */
function withFileNamed<T>(file: string, verb: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof InboxError) throw cause;
    const message = `Cannot ${verb} ${file}: ${messageOf(cause)}. It was left untouched; fix that and try again.`;
    throw new InboxError("damaged", message, { cause });
  }
}

function textOf(file: string): string | undefined {
  if (!fs.existsSync(file)) return undefined;
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(file));
}

export const readConfig = (file: string): unknown =>
  withFileNamed(file, "read", () => formatOf(file).parse(textOf(file) ?? ""));

/** Our value, with whatever the person has added to the one in the file: settings, variables, and options of `mcp`. */
function merged(ours: unknown, found: unknown): unknown {
  if (isTable(ours) && isTable(found)) {
    return { ...found, ...Object.fromEntries(Object.keys(ours).map((key) => [key, merged(ours[key], found[key])])) };
  }
  if (Array.isArray(ours) && Array.isArray(found)) {
    if (ours.includes("mcp") && found.includes("mcp")) {
      return [...ours.slice(0, ours.indexOf("mcp")), ...found.slice(found.indexOf("mcp"))];
    }
    if (ours.every(isTable)) return ours.map((each, index) => merged(each, found[index]));
    return [...found, ...ours.filter((each) => !found.includes(each))];
  }
  return typeof ours === "string" ? ours : (found ?? ours);
}

/**
 * The entries in `text` that the person wrote, which `--remove` leaves. One with a command that setup never writes is
 * theirs, and for the rest the receipt says. With no receipt, setup's own are taken to be those with no comment and no
 * further option, so that they can still be removed after the inbox's folder has been deleted.
 */
function personalEntries({ file, entries }: Config, text: string, receipt: Receipt | undefined): ConfigEntry[] {
  const format = formatOf(file);
  const data = format.parse(text);
  const present = entries.flatMap((entry) => {
    const found = matchesOf(data, entry).find(entry.isOurs);
    return found === undefined ? [] : [{ entry, found }];
  });
  const wasSetUp = present.some(({ entry, found }) => entry.hasSetupCommand?.(found));
  const isPersonal = ({ entry, found }: (typeof present)[number]): boolean => {
    if (entry.hasSetupCommand?.(found) === false) return true;
    if (receipt) return receipt.personal?.includes(nameOf(entry)) === true;
    return !wasSetUp || format.hasComments(text, entry) || !isDeepStrictEqual(merged(entry.value, found), entry.value);
  };
  return present.filter(isPersonal).map(({ entry }) => entry);
}

/** Adds the entries that are missing, and brings up to date those that have one of setup's commands. */
export function planAdding(config: Config): Edit {
  const { file, entries } = config;
  return withFileNamed(file, "change", () => {
    const format = formatOf(file);
    const before = textOf(file);
    let after = before ?? "";
    const data = format.parse(after) as object;
    const isFirst = entries.every((entry) => matchesOf(data, entry).length === 0);
    const earlier = isFirst ? undefined : readReceipt(file);
    const receipt: Receipt = { hollows: {}, ...earlier, personal: personalEntries(config, after, earlier).map(nameOf) };
    if (Object.keys(data).length === 0) receipt.blank = before ?? null;
    if (!fs.existsSync(dirname(file))) receipt.isFolderOurs = true;

    const keptEntries: string[] = [];
    for (const entry of entries) {
      const [found] = matchesOf(data, entry);
      if (found === undefined) after = format.add(after, entry, receipt.hollows);
      else if (!entry.isOurs(found)) throw new Error(`its "${entry.key}" is another program`);
      else if (entry.hasSetupCommand?.(found) === false) keptEntries.push(nameOf(entry));
      else after = format.update(after, { ...entry, value: merged(entry.value, found) });
    }
    format.parse(after);
    return { file, before, after, receipt, keptEntries };
  });
}

/** Removes the entries that setup added, and the file too if setup made it and it holds nothing else. */
export function planRemoving(config: Config): Edit {
  const { file, entries } = config;
  return withFileNamed(file, "change", () => {
    const format = formatOf(file);
    const before = textOf(file);
    let after = before ?? "";
    const receipt = readReceipt(file);
    const personal = personalEntries(config, after, receipt);
    const keptEntries = personal.map(nameOf);
    for (const entry of entries.filter((each) => !personal.includes(each)).toReversed()) {
      const setups = {
        ...entry,
        isOurs: (found: unknown) => entry.isOurs(found) && entry.hasSetupCommand?.(found) !== false,
      };
      for (const _ of matchesOf(format.parse(after), setups).filter(setups.isOurs)) {
        after = format.remove(after, setups, receipt?.hollows ?? {});
      }
    }
    if (after === (before ?? "")) return { file, before, after: before, keptEntries };
    format.parse(after);
    const blank = receipt?.blank;
    const isAsBlank = blank !== undefined && withoutLayout(after) === withoutLayout(blank ?? "");
    // Otherwise a second --remove could take the person's entries for setup's.
    const remaining = keptEntries.length > 0 ? { hollows: {}, ...receipt, personal: keptEntries } : undefined;
    return { file, before, after: isAsBlank ? (blank ?? undefined) : after, receipt: remaining, keptEntries };
  });
}

export function applyEdit({ file, before, after, receipt }: Edit): void {
  if (after === before) return;
  const isFolderOurs = (receipt ?? readReceipt(file))?.isFolderOurs;
  // The receipt goes first, because without it the change could not be taken back exactly.
  if (receipt) withFileNamed(file, "record the change to", () => writeReceipt(file, receipt));
  try {
    withFileNamed(file, "write", () => (after === undefined ? fs.rmSync(targetOf(file)) : replaceFile(file, after)));
  } finally {
    const folder = dirname(file);
    if (isFolderOurs && fs.existsSync(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  }
  if (!receipt) writeReceipt(file, undefined);
}
