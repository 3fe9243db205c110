// Draws the screens that `tmux capture-pane -e` prints as one looping SVG.
import stringWidth from "string-width";

const CELL = { width: 8.4, height: 18 };
const MARGIN = 16;
const INK = "#e4e2dd";
const PAPER = "#1b1a18";
const BASIC = [PAPER, "#e5716b", "#7fc38a", "#e2bd68", "#7aa7e8", "#c691dc", "#6cc3c9", INK, "#8a8780"];

const rgb = (channels) => `rgb(${channels.join()})`;
/** U+FE0E keeps a browser from drawing a symbol as an emoji. */
const escaped = (text) =>
  text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replace(/\p{Extended_Pictographic}/gu, "$&\ufe0e");
const across = (columns) => +(columns * CELL.width).toFixed(1);

/** One of xterm's 256 colours. */
function indexed(n) {
  if (n < 16) return BASIC[n] ?? BASIC[n - 8];
  if (n >= 232) return rgb(Array(3).fill(8 + (n - 232) * 10));
  return rgb([36, 6, 1].map((step) => Math.floor((n - 16) / step) % 6).map((level) => level && 55 + level * 40));
}

const SWITCHES = {
  0: { ink: undefined, paper: undefined, bold: false, dim: false, inverse: false },
  1: { bold: true },
  2: { dim: true },
  7: { inverse: true },
  22: { bold: false, dim: false },
  27: { inverse: false },
  39: { ink: undefined },
  49: { paper: undefined },
};

function restyle(style, codes) {
  while (codes.length > 0) {
    const code = codes.shift();
    const part = { 3: "ink", 4: "paper", 9: "ink", 10: "paper" }[Math.floor(code / 10)];
    if (code in SWITCHES) Object.assign(style, SWITCHES[code]);
    else if (part && code % 10 < 8) style[part] = indexed((code % 10) + (code >= 90 ? 8 : 0));
    else if (part) style[part] = codes.shift() === 5 ? indexed(codes.shift()) : rgb(codes.splice(0, 3));
  }
}

/** Each word is fitted to its cells, so the columns line up in whatever font the reader has. */
function drawRun(text, column, row, { ink = INK, paper, bold, dim, inverse }) {
  const [front, back] = inverse ? [paper ?? PAPER, ink] : [ink, paper];
  const y = row * CELL.height;
  const box = `x="${across(column)}" y="${y}" width="${across(stringWidth(text))}" height="${CELL.height}"`;
  const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => {
    const x = across(column + stringWidth(text.slice(0, index)));
    return `<text x="${x}" y="${y + 14}" textLength="${across(stringWidth(word))}">${escaped(word)}</text>`;
  });
  const look = `fill="${front}"${bold ? ' font-weight="bold"' : ""}${dim ? ' opacity=".6"' : ""}`;
  return (back ? `<rect ${box} fill="${back}"/>` : "") + (words.length > 0 ? `<g ${look}>${words.join("")}</g>` : "");
}

function draw(screen) {
  const style = {};
  return screen.split("\n").flatMap((line, row) => {
    let column = 0;
    return line.split("\x1b").map((piece) => {
      const [, codes, text] = /^(?:\[([\d;]*)m)?(.*)/.exec(piece);
      if (codes !== undefined) restyle(style, codes.split(";").map(Number));
      column += stringWidth(text);
      return drawRun(text, column - stringWidth(text), row, style);
    });
  });
}

/** `frames` are `{ screen, seconds }`. A reader who has asked for less motion sees the one at `still`. */
export function animate(frames, { columns, rows, title, still = frames.findIndex(({ seconds }) => seconds > 2) }) {
  const [width, height] = [across(columns) + 2 * MARGIN, rows * CELL.height + 2 * MARGIN];
  const total = frames.reduce((sum, { seconds }) => sum + seconds, 0);
  const shift = (index) => `transform:translateY(${-index * height}px)`;
  let elapsed = 0;
  const steps = frames.map(({ seconds }, index) => {
    elapsed += seconds;
    return `${(((elapsed - seconds) / total) * 100).toFixed(2)}%{${shift(index)}}`;
  });
  const screens = frames.map(
    ({ screen }, index) =>
      `<g transform="translate(${MARGIN} ${MARGIN + index * height})">${draw(screen).join("")}</g>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
<title>${escaped(title)}</title>
<style>
text{font:14px Menlo,"DejaVu Sans Mono",Consolas,monospace;font-weight:inherit}
#film{${shift(still)};animation:play ${total}s step-end infinite}
@keyframes play{${steps.join("")}}
@media (prefers-reduced-motion:reduce){#film{animation:none}}
</style>
<rect width="100%" height="100%" rx="10" fill="${PAPER}"/>
<g id="film">
${screens.join("\n")}
</g>
</svg>
`;
}
