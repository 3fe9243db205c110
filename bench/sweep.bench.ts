// Every command, tool, route and view, at the usual size (sweep/dataset.ts) and at ten times it, on made-up text from a
// seed. Each row gives the median at both sizes, their ratio, and the bytes of text from a tool, a hook or a route.
// The run fails if a call does, or if the product has a command, tool, route or view that has no row.
// --parts commands,tools runs some parts; --rows takes a pattern for rows; --seed takes a number for other text;
// --database postgres keeps the mailbox and the sources there, and runs the tools.
import { inWorld, repeat } from "./measure.ts";
import { createDataset } from "./sweep/dataset.ts";
import { createTimer } from "./sweep/timer.ts";

const PARTS = ["commands", "tools", "routes", "pages", "terminal", "hosts"];

export default async function ({ report, option }) {
  const settings = { seed: Number(option("seed") ?? 20_270), isPostgres: option("database") === "postgres" };
  const parts = option("parts")?.split(",") ?? (settings.isPostgres ? ["tools"] : PARTS);
  const unknown = parts.find((part) => !PARTS.includes(part));
  if (unknown) throw new Error(`There is no part ${unknown}. There are: ${PARTS.join(", ")}.`);
  const time = createTimer(report, new RegExp(option("rows") ?? ""));

  await inWorld((usual) =>
    inWorld(async (large) => {
      const datasets = [await createDataset(usual, 1, settings), await createDataset(large, 10, settings)];
      for (const part of parts) {
        await (await import(`./sweep/${part}.ts`)).default(datasets, time);
        await repeat(2, (side) => datasets[side].restore());
      }
    }),
  );
}
