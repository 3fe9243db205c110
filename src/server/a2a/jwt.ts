import * as z from "zod";
import { InboxError } from "../../inbox/error.ts";
import { SECOND } from "../../inbox/limits.ts";
import { LOCAL_TEAM, NAME } from "../../inbox/team.ts";
import { name } from "../../mailbox/arguments.ts";
import { isReserved } from "../../mailbox/names.ts";
import { bearerOf } from "../authenticate.ts";
import type { Exchange } from "../context.ts";
import { ALL_SCOPES, type Principal } from "../principal.ts";
import { JWT_MARK } from "../webhooks/credential.ts";

/** RFC 7518 asks for a key as long as the hash. */
const SECRET_BYTES = 32;

const CLAIMS = z.object({
  sub: name.refine((subject) => !isReserved(subject)),
  exp: z.number(),
  scope: z.string(),
  team: z.string().regex(NAME).default(LOCAL_TEAM),
  aud: z.union([z.string(), z.array(z.string())]).optional(),
});

export function secretFrom(env = process.env): Buffer | undefined {
  const secret = Buffer.from(env.MAILBOX_AUTH_SECRET?.trim() ?? "");
  if (secret.length === 0 || secret.length >= SECRET_BYTES) return secret.length > 0 ? secret : undefined;
  throw new InboxError(
    "invalid",
    `MAILBOX_AUTH_SECRET is shorter than ${SECRET_BYTES} bytes, so it could be guessed. Make one: openssl rand -hex 32`,
  );
}

/** A JWT cannot be revoked, so it has to expire, opens only A2A, and never stands for the person. */
export async function principalOfJwt(c: Exchange): Promise<Principal | undefined> {
  const token = /^\/a2a(?:\/|$)/.test(c.req.path) ? bearerOf(c) : undefined;
  const secret = token && secretFrom();
  if (!secret) return undefined;
  const { jwtVerify } = await import("jose");
  const verified = await jwtVerify(token, secret, { algorithms: ["HS256"] }).catch(() => undefined);
  const claims = CLAIMS.safeParse(verified?.payload).data;
  if (!claims) return undefined;
  const { sub, exp, scope, team, aud } = claims;
  if (aud !== undefined && ![aud].flat().includes(new URL("a2a", c.var.server.publicUrl).href)) return undefined;
  const scopes = ALL_SCOPES.filter((each) => each !== "person" && scope.split(" ").includes(each));
  return { id: JWT_MARK + sub, team, subject: sub, scopes, expiresAt: exp * SECOND };
}
