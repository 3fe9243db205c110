import * as z from "zod";
import { InboxError } from "../../inbox/error.ts";
import { SECOND } from "../../inbox/limits.ts";
import { LOCAL_TEAM, NAME } from "../../inbox/team.ts";
import { name } from "../../mailbox/arguments.ts";
import { isReserved } from "../../mailbox/names.ts";
import { bearerOf } from "../authenticate.ts";
import type { HttpContext } from "../context.ts";
import { ALL_SCOPES, type Principal } from "../principal.ts";
import { JWT_ID_PREFIX } from "../webhooks/credential.ts";

/** Accepts JWTs that are signed with `MAILBOX_AUTH_SECRET` as credentials for A2A. */

/** The shortest secret. RFC 7518 requires a key as long as the hash. */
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

/**
 * Returns who the request's JWT stands for. A JWT cannot be revoked, so it must expire, works only for A2A, and never
 * has the `person` scope.
 */
export async function principalOfJwt(c: HttpContext): Promise<Principal | undefined> {
  const token = /^\/a2a(?:\/|$)/.test(c.req.path) ? bearerOf(c) : undefined;
  const secret = token && secretFrom();
  if (!secret) return undefined;
  const { jwtVerify } = await import("jose");
  // A token that fails verification is not an error: it may be of another kind.
  const verified = await jwtVerify(token, secret, { algorithms: ["HS256"] }).catch(() => undefined);
  const claims = CLAIMS.safeParse(verified?.payload).data;
  if (!claims) return undefined;
  const { sub, exp, scope, team, aud } = claims;
  if (aud !== undefined && ![aud].flat().includes(new URL("a2a", c.var.server.publicUrl).href)) return undefined;
  const scopes = ALL_SCOPES.filter((each) => each !== "person" && scope.split(" ").includes(each));
  return { id: JWT_ID_PREFIX + sub, team, subject: sub, scopes, expiresAt: exp * SECOND };
}
