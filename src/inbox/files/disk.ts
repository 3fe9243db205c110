/** The file system interface, which Node and Claude Code's sandbox each implement. */
export interface FileInfo {
  isFolder: boolean;
  modifiedAt: number;
  /** When its content or its status last changed. Claude Code does not say. */
  changedAt?: number;
  /** What Claude Code gives in place of `changedAt`: a number that differs for a copy of the file. */
  version?: number;
  /** Differs once the file has been changed, unless both changes fell in one tick of the volume's clock. */
  stamp: string;
}

/**
 * What the file store needs of a file system. Paths use `/`. A missing file is an ordinary answer, never an error,
 * and writing makes the folders it needs, for their owner alone.
 */
export interface Disk {
  read(path: string): Promise<string | undefined>;
  stat(path: string): Promise<FileInfo | undefined>;
  realPath(path: string): Promise<string | undefined>;
  list(folder: string): Promise<string[]>;
  /** `list` and `stat` in one step, for hosts where each call is slow. */
  listWithInfo(folder: string): Promise<Map<string, FileInfo>>;
  /** Writes a file that does not exist yet, and says whether it did. Of several callers, only one succeeds. */
  create(path: string, text: string, options?: { isDurable: boolean }): Promise<boolean>;
  /** Replaces `to` in one step. False when `from` is gone. */
  rename(from: string, to: string): Promise<boolean>;
  copy(from: string, to: string): Promise<void>;
  remove(path: string): Promise<void>;
  sleep(ms: number): Promise<void>;
}
