import { github } from "./github/source.ts";
import { linear } from "./linear/source.ts";
import type { SourceName } from "./model.ts";
import { slack } from "./slack/source.ts";
import type { Source, SourceFeed } from "./source.ts";
import { todoist } from "./todoist/source.ts";

/** The implementation of each source, by name. */
export const SOURCES: Record<SourceName, Source> = { github, linear, slack, todoist };

/** A source's feeds by name: all of them, or those that give one kind of row. */
export const feedsOf = (source: SourceName, kind?: SourceFeed["gives"][number]): [string, SourceFeed][] =>
  Object.entries(SOURCES[source].feeds).filter(([, feed]) => kind === undefined || feed.gives.includes(kind));
