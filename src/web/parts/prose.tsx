/** Draws text that an agent wrote, with its code and web links set apart. */

import type { ComponentChildren } from "preact";
import { printable } from "../../inbox/text.ts";
import { isWebLink } from "../../inbox/view/facts.ts";

/** A fenced block, a code span, or a web address without the punctuation that follows it. */
const SPECIAL_PART =
  /(^```[^\n`]*\n(?:(?!\n```)[\s\S])*\n```$\n?|`[^`\n]+`|\bhttps?:\/\/[^\s<>"`]*[^\s<>"`.,;:!?)\]'])/m;

/** Lets a long address wrap after a slash, and not in the middle of its number. */
const withBreakPoints = (href: string) => href.split(/(?<=\w\/)/).flatMap((part, index) => [part, <wbr key={index} />]);

/** A link that opens in a new tab, or plain text if the address is not http or https. */
export const WebLink = ({ href, children = withBreakPoints(href) }: { href: string; children?: ComponentChildren }) =>
  isWebLink(href) ? (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ) : (
    <span>{children}</span>
  );

function renderSpecialPart(part: string) {
  if (part.startsWith("```")) return <pre>{part.slice(part.indexOf("\n") + 1, part.lastIndexOf("\n```"))}</pre>;
  return part.startsWith("`") ? <code>{part.slice(1, -1)}</code> : <WebLink href={part} />;
}

/** An agent's text, as text. It is not read as Markdown, which would turn `src/__init__.py` into another path. */
export const Prose = ({ text }: { text: string }) => (
  <div class="prose" dir="auto">
    {printable(text)
      .split(SPECIAL_PART)
      .map((part, index) => (index % 2 === 0 ? part : renderSpecialPart(part)))}
  </div>
);
