import type { Kysely } from "kysely";
import { type AdapterPayload, Provider } from "oidc-provider";
import { SECOND } from "../../inbox/limits.ts";
import { CLIENT_SCOPES } from "./grants.ts";
import type { OAuthTables } from "./tables.ts";

/** Adapts refresh-token rotation to real clients, which refresh several times at once and repeat their first scopes. */

/**
 * How long a refresh token still works after its first use. A client with several calls under way refreshes once for
 * each, and one whose reply was lost sends the same token again. Any later use counts as theft.
 */
export const REUSE_GRACE_MS = 30 * SECOND;

/**
 * Marks a grant's older refresh tokens as used. Each reuse within the grace period issues a token of its own, and the
 * client keeps only one. Without this, a thief who got another could go on refreshing unnoticed.
 */
export async function spendOlderTokens(sql: Kysely<OAuthTables>, grantId: string, now: number): Promise<void> {
  await sql
    .updateTable("oauth_records")
    .set({ used_at: now })
    .where((row) => row.and({ model: "RefreshToken", grant_id: grantId }))
    .where("used_at", "is", null)
    .where("created_at", "<", now - REUSE_GRACE_MS)
    .execute();
}

/**
 * Removes from the current refresh request the scopes that its login asked for in vain: those that this server does not
 * have, such as `offline_access`, and those that the person withheld. Clients repeat their first list, and the provider
 * would refuse it. A request for a scope that the login never asked for is still refused.
 */
export async function dropUngrantedScopes({ scope = "", grantId = "" }: AdapterPayload): Promise<void> {
  const { params, provider } = Provider.ctx?.oidc ?? {};
  if (params?.grant_type !== "refresh_token" || typeof params.scope !== "string") return;
  const withheld = (await provider?.Grant.find(grantId))?.getRejectedOIDCScope().split(" ") ?? [];
  const grantable: string[] = [...scope.split(" "), ...CLIENT_SCOPES.filter((each) => !withheld.includes(each))];
  const kept = params.scope.split(" ").filter((each) => grantable.includes(each));
  // A token with none of our scopes could do nothing, so such a request gets all that was granted.
  params.scope = CLIENT_SCOPES.some((each) => kept.includes(each)) ? kept.join(" ") : undefined;
}
