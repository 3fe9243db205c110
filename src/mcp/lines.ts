/** Splits a stream of bytes into lines, and keeps no more than a set length of one line in memory. */

const NEWLINE = 10;
/** How much is kept of each end of a line that is too long. */
const END_BYTES = 512;

export interface LineHandlers {
  onLine(line: string): void;
  /** Called for a line over the limit, at once, with how it starts. The function that it returns is given how it ends. */
  onLongLine(head: string): (tail: string) => void;
}

/** Returns the function to call with each chunk. */
export function splitLines(maxBytes: number, { onLine, onLongLine }: LineHandlers): (chunk: Buffer) => void {
  let pieces: Buffer[] = [];
  let length = 0;
  let onTail: ((tail: string) => void) | undefined;

  function append(piece: Buffer): void {
    pieces.push(piece);
    length += piece.length;
    if (length <= maxBytes) return;
    onTail ??= onLongLine(Buffer.concat(pieces, END_BYTES).toString());
    pieces = [Buffer.concat(pieces).subarray(-END_BYTES)];
  }

  function endLine(): void {
    const text = (pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces)).toString();
    const handle = onTail ?? onLine;
    pieces = [];
    length = 0;
    onTail = undefined;
    handle(text);
  }

  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      append(chunk.subarray(start, end));
      endLine();
      start = end + 1;
    }
    if (start < chunk.length) append(chunk.subarray(start));
  };
}
