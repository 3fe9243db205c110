import type * as z from "zod";
import { debugError } from "../../inbox/debug.ts";
import type { RemoteNotification, SourceSession } from "../source.ts";
import { isIsolatedFailure, isSourceError } from "../source-error.ts";
import { reasonInWords } from "../view.ts";
import * as queries from "./queries.ts";
import { Documents, Labels, type Notification } from "./replies.ts";
import { request } from "./request.ts";

/** Gives each of Linear's notifications the title and the page of what it is about. */

type Node = z.output<typeof Notification>;

interface Subject {
  title?: string;
  url?: string;
  subtitle?: string | null;
}

/** What the notification itself says that it is about. */
function subjectOf(node: Node): Subject {
  const titled = node.issue ?? node.document ?? node.relatedIssue;
  const named = node.project ?? node.initiative ?? node.customer ?? node.relatedProject;
  return {
    title: (titled ?? node.productAnnouncement)?.title ?? (named ?? node.workflowDefinition)?.name,
    url: (titled ?? node.projectUpdate ?? node.initiativeUpdate ?? named)?.url,
  };
}

/** Runs a look-up by ids, unless there are none. One that Linear refuses or fails on finds nothing, and the sync goes on. */
async function lookUp(ids: string[], find: (ids: string[]) => Promise<(Subject & { id: string })[]>) {
  try {
    return new Map(ids.length > 0 ? (await find(ids)).map((found) => [found.id, found]) : []);
  } catch (error) {
    if (!(isIsolatedFailure(error) || isSourceError(error, "refused", "missing"))) throw error;
    debugError("look up the subjects of Linear's notifications", error);
    return new Map<string, Subject>();
  }
}

/** An issue's notifications share one remote id, so they become one row, as in Linear's own inbox. */
export async function notificationsOf({ call, account }: SourceSession, nodes: Node[]): Promise<RemoteNotification[]> {
  const unlinked = nodes.filter((node) => !subjectOf(node).url);
  const documents = await lookUp(
    [...new Set(unlinked.flatMap(({ documentId }) => documentId ?? []))],
    async (ids) => (await request(call, queries.DOCUMENTS, { ids }, Documents)).data.documents.nodes,
  );
  const labels = await lookUp(
    unlinked.filter(({ documentId }) => !documents.has(documentId ?? "")).map(({ id }) => id),
    async (ids) => (await request(call, queries.LABELS, { ids }, Labels)).data.notifications.nodes,
  );

  return nodes.map((node) => {
    const { issue } = node;
    const own = subjectOf(node);
    const found = documents.get(node.documentId ?? "") ?? labels.get(node.id);
    return {
      remoteId: issue?.id ?? node.id,
      ref: issue ? { issueId: issue.id } : { id: node.id },
      status: node.archivedAt ? "Deleted" : node.readAt ? "Read" : "Unread",
      title: own.title || found?.title || reasonInWords(node.type).replace(/^./, (first) => first.toUpperCase()),
      body: node.comment?.body ?? found?.subtitle ?? undefined,
      reason: node.type,
      place: issue?.identifier ?? (node.document ? (node.project ?? node.initiative)?.name : undefined),
      url: own.url || found?.url || `${account.site}inbox`,
      updatedAt: node.createdAt,
      snoozedUntil: node.snoozedUntilAt ?? null,
    };
  });
}
