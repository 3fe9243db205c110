/** Measures and cuts text by the cells that it takes in a terminal. */

const ASCII = /^[ -~]*$/;
const INVISIBLE = /^[\p{Mark}\p{Default_Ignorable_Code_Point}\p{Cf}]+$/u;
const EMOJI = /\p{Emoji_Presentation}|\p{Emoji}\ufe0f|\p{Emoji_Modifier}/u;

/** Unicode's East Asian Wide and Fullwidth blocks. */
const WIDE =
  /^[\u1100-\u115f\u2329\u232a\u2630-\u2637\u268a-\u268f\u2e80-\u303e\u3041-\u3247\u3250-\ua4c6\ua960-\ua97c\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6b\uff01-\uff60\uffe0-\uffe6\u{16fe0}-\u{1b2fb}\u{1d300}-\u{1d376}\u{1f200}-\u{1f265}\u{20000}-\u{3fffd}]/u;

/** Matches text whose characters never combine. Such text skips Node's segmenter, which is slow on long text. */
const SEPARATE =
  /^[ -~\u00c0-\u024f\u2010-\u2027\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff5e]*$/;

/** Node's segmenter copies its whole input for each grapheme, so a long line is given to it in pieces of this length. */
const PIECE = 256;

let segmenter: Intl.Segmenter | undefined;

/** Splits text into graphemes: one for each visible character. */
export function graphemesOf(text: string): string[] {
  if (text.length === 1 || SEPARATE.test(text)) return [...text];
  segmenter ??= new Intl.Segmenter();
  const graphemes: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = start + PIECE + Number(/[\ud800-\udbff]/.test(text.charAt(start + PIECE - 1)));
    const found = Array.from(segmenter.segment(text.slice(start, end)), ({ segment }) => segment);
    // The cut may have split the last grapheme, so that one begins the next piece.
    const whole = end >= text.length || found.length === 1 ? found : found.slice(0, -1);
    for (const grapheme of whole) start += grapheme.length;
    graphemes.push(...whole);
  }
  return graphemes;
}

function cellsOf(grapheme: string): number {
  if (INVISIBLE.test(grapheme)) return 0;
  if (EMOJI.test(grapheme) || WIDE.test(grapheme)) return 2;
  // Half-width katakana's voicing marks and spacing vowels join a character but take a cell of their own.
  return 1 + (grapheme.slice(1).match(/[\uff9e\uff9f\u0e33\u0eb3\p{Mc}]/gu)?.length ?? 0);
}

/** How many terminal cells one line of printable text takes. */
export const widthOf = (text: string): number =>
  ASCII.test(text) ? text.length : graphemesOf(text).reduce((cells, grapheme) => cells + cellsOf(grapheme), 0);

/** The line, or as many whole characters of it as fit in `columns` with an ellipsis. */
export function clip(text: string, columns: number): string {
  if (widthOf(text) <= columns) return text;
  let kept = "";
  let room = columns - 1;
  for (const grapheme of graphemesOf(text)) {
    room -= cellsOf(grapheme);
    if (room < 0) break;
    kept += grapheme;
  }
  return columns > 0 ? `${kept}…` : "";
}
