/** This copy of agent-inbox. The launcher finds it, because the bundle may be run from somewhere else. */
export interface Installation {
  /** The folder that holds package.json. */
  root: string;
  version: string;
  /** Sets an option of V8's. The launcher has to know, because it keeps bytecode. */
  tuneV8?(option: string): void;
}
