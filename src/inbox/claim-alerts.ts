import { PERSON } from "./actor.ts";
import type { Item } from "./item.ts";
import { type Caller, dispatch } from "./store.ts";

/**
 * Claims the alerts for newly arrived blocking items, and returns the items that this host should alert the person to.
 * The claim is stored, so each item alerts once however many hosts are open.
 */
export async function claimAlerts(caller: Caller, arrivals: Item[]): Promise<Item[]> {
  const ids = arrivals.filter((item) => item.blocking && !item.rungAt && item.source !== PERSON).map((item) => item.id);
  return ids.length > 0 ? (await dispatch(caller, { type: "ring", ids })).items : [];
}
