import * as z from "zod";
import type { ApiCall } from "../http.ts";

/** Sends one GraphQL document. Resolves with its data, and the time on Linear's clock. */
export async function request<Data extends z.ZodType>(call: ApiCall, query: string, variables: object, data: Data) {
  const reply = await call("graphql", { json: { query, variables } });
  return { at: reply.at, data: (reply.read(z.object({ data })) as { data: z.output<Data> }).data };
}
