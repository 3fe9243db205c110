import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InboxError, messageOf } from "../../inbox/error.ts";
import { keyOf } from "../../inbox/project.ts";
import { nodeDisk } from "../../local/disk.ts";
import { localFolder } from "../../local/store.ts";
import { type Entry, type Format, type Hollows, isTable, occupantsOf } from "./document.ts";
import type { Config } from "./hosts.ts";
import { JSON_FORMAT } from "./json.ts";
import { TOML_FORMAT } from "./toml.ts";

/** What removal needs to know in order to leave a file as it was. It holds none of the file's settings. */
interface Receipt {
  hollows: Hollows;
  /** The whole text of a file that held no settings, or null if there was no file. */
  blank?: string | null;
  /** Setup made the file's folder. Left behind, it would pass for an installed host. */
  isFolderOurs?: boolean;
}

/** A missing file has no text. */
export interface Edit {
  file: string;
  before?: string;
  after?: string;
  receipt?: Receipt;
}

const formatOf = (file: string): Format => (file.endsWith(".toml") ? TOML_FORMAT : JSON_FORMAT);
const receiptOf = (file: string): string => `${localFolder()}/setup/${keyOf(file)}`;
const squeezed = (text: string): string => text.replace(/[\s{}]/g, "");

function explained<T>(file: string, verb: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    const message = `Cannot ${verb} ${file}: ${messageOf(cause)}. It was left untouched; fix that and try again.`;
    throw new InboxError("damaged", message, { cause });
  }
}

function textOf(file: string): string | undefined {
  if (!fs.existsSync(file)) return undefined;
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(file));
}

export const readConfig = (file: string): unknown =>
  explained(file, "read", () => formatOf(file).parse(textOf(file) ?? ""));

function readReceipt(file: string): Receipt {
  try {
    return { hollows: {}, ...JSON.parse(fs.readFileSync(receiptOf(file), "utf8")) };
  } catch {
    return { hollows: {} };
  }
}

/** Ours, with whatever the person has added to the one that stands there: settings, variables, and options of `mcp`. */
function renewed(ours: unknown, standing: unknown): unknown {
  if (isTable(ours) && isTable(standing)) {
    return {
      ...standing,
      ...Object.fromEntries(Object.keys(ours).map((key) => [key, renewed(ours[key], standing[key])])),
    };
  }
  if (Array.isArray(ours) && Array.isArray(standing)) {
    if (ours.includes("mcp") && standing.includes("mcp")) {
      return [...ours.slice(0, ours.indexOf("mcp")), ...standing.slice(standing.indexOf("mcp"))];
    }
    return ours.every(isTable)
      ? ours.map((each, index) => renewed(each, standing[index]))
      : [...new Set([...standing, ...ours])];
  }
  return typeof ours === "string" ? ours : (standing ?? ours);
}

function withEntry(format: Format, text: string, entry: Entry, hollows: Hollows): string {
  const [standing] = occupantsOf(format.parse(text), entry);
  if (standing !== undefined && !entry.isOurs(standing)) throw new Error(`its "${entry.key}" is another program`);
  const value = renewed(entry.value, standing);
  return isDeepStrictEqual(value, standing) ? text : format.put(text, { ...entry, value }, hollows);
}

export function planAdding({ file, entries }: Config): Edit {
  return explained(file, "change", () => {
    const format = formatOf(file);
    const before = textOf(file);
    const data = format.parse(before ?? "") as object;
    const isFirst = entries.every((entry) => occupantsOf(data, entry).length === 0);
    const receipt: Receipt = isFirst ? { hollows: {} } : readReceipt(file);
    if (Object.keys(data).length === 0) receipt.blank = before ?? null;
    if (!fs.existsSync(dirname(file))) receipt.isFolderOurs = true;
    const after = entries.reduce((text, entry) => withEntry(format, text, entry, receipt.hollows), before ?? "");
    format.parse(after);
    return { file, before, after, receipt };
  });
}

export function planRemoving({ file, entries }: Config): Edit {
  return explained(file, "change", () => {
    const format = formatOf(file);
    const before = textOf(file);
    const { hollows, blank } = readReceipt(file);
    let after = before ?? "";
    for (const entry of entries.toReversed()) {
      for (const _ of occupantsOf(format.parse(after), entry).filter(entry.isOurs))
        after = format.take(after, entry, hollows);
    }
    if (after === (before ?? "")) return { file, before, after: before };
    format.parse(after);
    const isAsBlank = blank !== undefined && squeezed(after) === squeezed(blank ?? "");
    return { file, before, after: isAsBlank ? (blank ?? undefined) : after };
  });
}

/** The file at the end of a dotfile manager's links, whether or not it exists yet. */
function targetOf(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync(file);
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  return resolve(fs.realpathSync(dirname(file)), fs.readlinkSync(file));
}

/** By a rename, so that a running host never reads half a file. */
function replace(target: string, text: string): void {
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (stats && (stats.mode & 0o200) === 0) throw new Error("it is read-only");
  // A rename would part it from its other names.
  if (stats && stats.nlink > 1) {
    fs.writeFileSync(target, text);
    return;
  }
  const draft = `${target}.${crypto.randomUUID()}`;
  fs.mkdirSync(dirname(target), { recursive: true });
  try {
    fs.writeFileSync(draft, text, { mode: 0o600, flush: true });
    if (stats) {
      if (process.getuid?.() === 0) fs.chownSync(draft, stats.uid, stats.gid);
      fs.chmodSync(draft, stats.mode);
    }
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

export async function applyEdit({ file, before, after, receipt }: Edit): Promise<void> {
  if (after === before) return;
  explained(file, "write", () => (after === undefined ? fs.rmSync(targetOf(file)) : replace(targetOf(file), after)));
  if (readReceipt(file).isFolderOurs && fs.readdirSync(dirname(file)).length === 0) fs.rmdirSync(dirname(file));
  await nodeDisk.remove(receiptOf(file));
  if (receipt) await nodeDisk.create(receiptOf(file), JSON.stringify(receipt));
}
