import type { Server } from "../context.ts";

/** The issuer URL and the paths of the OAuth endpoints. */

export const issuerOf = ({ publicUrl, prefix }: Server): string => publicUrl.origin + prefix;

/** The endpoints that oidc-provider serves by itself. */
export const ENDPOINTS = {
  authorization: "/api/oauth2/authorize",
  token: "/api/oauth2/token",
  registration: "/api/oauth2/register",
  revocation: "/api/oauth2/revoke",
  jwks: "/api/oauth2/jwks",
};

export const CONSENT_PATH = "/api/oauth2/consent";

/**
 * The discovery documents. Under a path prefix a client may ask only for the second, because the first belongs at the
 * root of the host, which another program may serve.
 */
export const DISCOVERY_PATHS = ["/.well-known/oauth-authorization-server", "/.well-known/openid-configuration"];
