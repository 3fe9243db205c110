/** This copy of agent-inbox. The launcher finds it, because the bundle may be run from somewhere else. */
export interface Installation {
  /** The folder that holds package.json. */
  root: string;
  version: string;
}
