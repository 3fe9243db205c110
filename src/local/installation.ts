/**
 * Where this copy of agent-inbox is, and its version. The launcher supplies both, as the bundle may run from elsewhere.
 */
export interface Installation {
  /** The folder that holds package.json. */
  root: string;
  version: string;
}
