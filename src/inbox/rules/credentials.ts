import { InboxError } from "../error.ts";

/** Shapes that their issuers made recognisable on purpose. Anything vaguer would refuse honest text. */
const SHAPES: Record<string, RegExp> = {
  "a private key": /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s*[A-Za-z0-9+/]{20}/,
  "a Stripe key": /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}/,
  "an API key": /(?<![\w-])sk-(?:(?:ant|proj|svcacct|or)-[\w-]{24,}|[A-Za-z0-9]{32,})/,
  "a GitHub token": /\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})/,
  "a GitLab token": /\bglpat-[\w-]{20,}/,
  "a Slack token": /\bxox[abeprs]-\d[\w-]{20,}/,
  "a Linear key": /\blin_api_[A-Za-z0-9]{30,}/,
  "an npm token": /\bnpm_[A-Za-z0-9]{36}\b/,
  "an AWS key": /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  "a Google key": /\bAIza[\w-]{35}/,
  "a signed token": /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}/,
};

const PLACEHOLDER = /x{8}|EXAMPLE|your_?(?:key|token)/i;

/** Refuses text that is plainly a credential. The refusal never repeats it. */
export function refuseCredentials(text: string, wayOut: string): void {
  for (const [what, shape] of Object.entries(SHAPES)) {
    const found = text.matchAll(new RegExp(shape, "g"));
    if ([...found].every(([match]) => PLACEHOLDER.test(match))) continue;
    throw new InboxError("invalid", `That text holds what looks like ${what}, so nothing was saved. ${wayOut}`);
  }
}
