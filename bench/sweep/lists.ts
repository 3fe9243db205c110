// Fills the sweep's dataset with projects, and their open, closed and archived items.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { openArchive } from "../../src/inbox/files/archive.ts";
import { formatInbox } from "../../src/inbox/files/format.ts";
import { emptyInbox, isoOf } from "../../src/inbox/item.ts";
import { HOUR, LIMITS, MINUTE } from "../../src/inbox/limits.ts";
import { projectAt } from "../../src/inbox/project.ts";
import { parseRequest } from "../../src/inbox/rules/request.ts";
import { dispatch } from "../../src/inbox/store.ts";
import { nodeDisk } from "../../src/local/disk.ts";
import { inboxesIn } from "../../src/server/team/inboxes.ts";

/** The project that callers over HTTP name. */
export const REMOTE = "github.example/acme/shop";

function itemsOf({ samples }, checkout, { open, closed }, firstN) {
  const { pick, sometimes, line, request, name } = samples;
  return Array.from({ length: open + closed }, (_, index) => {
    const at = Date.now() - HOUR - (open + closed - index) * 10 * MINUTE;
    const asker = { conversation: `conversation-${index >> 3}`, host: pick(["claude-code", "codex", "pi"]) };
    const item = {
      ...{ id: crypto.randomUUID(), n: firstN + index, ...parseRequest(request()), createdAt: isoOf(at) },
      ...{ source: asker.host, checkout, branch: pick(["main", `fix/${name()}`]) },
    };
    if (index >= closed) {
      const snooze = sometimes(0.1, () => ({ snoozedAt: isoOf(at), snoozedUntil: isoOf(Date.now() + 3 * HOUR) }));
      return { ...item, ...snooze, status: "open", rungAt: isoOf(at), askers: [asker] };
    }
    const closedAt = isoOf(at + 5 * MINUTE);
    const outcome = {
      status: pick(["done", "done", "dropped"]),
      closedAt,
      closedBy: "you",
      note: sometimes(0.5, line),
    };
    return { ...item, ...outcome, askers: [{ ...asker, deliveredAt: closedAt }] };
  });
}

function writeFile(file, text) {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, text);
}

async function writeList(dataset, path, counts) {
  const project = projectAt(path);
  const { items: earlier, nextN } = await dataset.person.store.read(project);
  const items = [...earlier, ...itemsOf(dataset, path, counts, nextN)];
  const archived = items.splice(0, Math.max(0, items.length - counts.open - LIMITS.closed));
  const inbox = { ...emptyInbox(path), nextN: items.length + archived.length + 1, items };
  writeFile(join(dataset.world.folder, `${project.key}.json`), formatInbox(inbox));
  await openArchive(nodeDisk, dataset.world.folder, project).add({ write: writeFile }, archived);
}

/** The project, one as large for remote callers, and others with a few open items and up to 200 closed ones. */
export async function fillLists(dataset) {
  const { world, size, samples } = dataset;
  for (const path of [world.project, REMOTE]) {
    await writeList(dataset, path, { open: size.open, closed: LIMITS.closed + size.archived });
  }
  for (let index = 2; index < size.projects; index++) {
    const counts = { open: samples.skewed(1, 16) - 1, closed: samples.skewed(10, LIMITS.closed) };
    await writeList(dataset, join(world.root, `${samples.name()}-${index}`), counts);
  }
}

/** A team server keeps its lists in the database. It is given the remote project's live items, and no archive. */
export async function copyToServer({ storage, person }) {
  const caller = { ...person, store: await inboxesIn(storage)("local"), project: projectAt(REMOTE) };
  for (const { id, status, ...request } of (await person.store.read(caller.project)).items) {
    const [{ n }] = (await dispatch(caller, { type: "flag", id, request: parseRequest(request) })).items;
    if (status !== "open") await dispatch(caller, { type: "close", numbers: [n], status });
  }
}
