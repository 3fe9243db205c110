import { github } from "./github/source.ts";
import { linear } from "./linear/source.ts";
import type { SourceName } from "./model.ts";
import { slack } from "./slack/source.ts";
import type { Feed, Source } from "./source.ts";
import { todoist } from "./todoist/source.ts";

export const SOURCES: Record<SourceName, Source> = { github, linear, slack, todoist };

/** A source's feeds by name: all of them, or those that give one kind of row. */
export const feedsOf = (source: SourceName, kind?: Feed["gives"][number]): [string, Feed][] =>
  Object.entries(SOURCES[source].feeds).filter(([, feed]) => kind === undefined || feed.gives.includes(kind));
