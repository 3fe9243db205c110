import type { Location } from "../inbox/project.ts";
import { createWorkplaces } from "../inbox/workplaces.ts";
import { locateFolder } from "./store.ts";

const workplaceOf = createWorkplaces();

/** Where an agent's folder belongs, also after its worktree has been removed under it. */
export const locateWorkplace = async (folder: string): Promise<Location> =>
  workplaceOf(folder, await locateFolder(folder));
