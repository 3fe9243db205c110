import { join } from "node:path";
import { codexHome } from "../../../local/host-homes.ts";

/** Where Codex's shared daemon listens. The file can outlive the daemon. */
export const codexSocket = (): string => join(codexHome(), "app-server-control", "app-server-control.sock");
