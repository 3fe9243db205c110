import type { Server } from "../context.ts";

export const issuerOf = ({ publicUrl, prefix }: Server): string => publicUrl.origin + prefix;

/** What oidc-provider answers by itself. */
export const ENDPOINTS = {
  authorization: "/api/oauth2/authorize",
  token: "/api/oauth2/token",
  registration: "/api/oauth2/register",
  revocation: "/api/oauth2/revoke",
  jwks: "/api/oauth2/jwks",
};

export const CONSENT_PATH = "/api/oauth2/consent";

/** Under a prefix, a client may ask for the second alone: the first belongs at the root, which may be another's. */
export const DISCOVERY_PATHS = ["/.well-known/oauth-authorization-server", "/.well-known/openid-configuration"];
