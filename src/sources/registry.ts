import { github } from "./github/source.ts";
import { linear } from "./linear/source.ts";
import type { SourceName } from "./model.ts";
import { slack } from "./slack/source.ts";
import type { Source } from "./source.ts";
import { todoist } from "./todoist/source.ts";

export const SOURCES: Record<SourceName, Source> = { github, linear, slack, todoist };
