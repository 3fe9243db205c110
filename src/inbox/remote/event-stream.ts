/** The one parser of server-sent events, which connected machines and the web app share. */

/** One server-sent event. */
export interface ServerEvent {
  name: string;
  data: string;
}

/**
 * Returns a parser for one stream of server-sent events. Give it the text piece by piece, cut anywhere, and it returns
 * the events that each piece completes. It is our own because Claude Code loads this folder without any package.
 */
export function createEventParser(): (piece: string) => ServerEvent[] {
  let unfinishedLine = "";
  let name = "";
  let data: string[] = [];

  return function parse(piece) {
    const lines = (unfinishedLine + piece).split(/\r?\n/);
    unfinishedLine = lines.pop() ?? "";
    const events: ServerEvent[] = [];
    for (const line of lines) {
      const [, field, value = ""] = /^(event|data): ?(.*)/s.exec(line) ?? [];
      if (field === "event") name = value;
      else if (field === "data") data.push(value);
      else if (line === "") {
        if (data.length > 0) events.push({ name: name || "message", data: data.join("\n") });
        name = "";
        data = [];
      }
    }
    return events;
  };
}
