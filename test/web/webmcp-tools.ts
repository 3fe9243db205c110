/** Uses the page's WebMCP tools as the browser's own agent would. */

export const toolNames = (page) =>
  page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name));

export const execute = (page, name, args) =>
  page.evaluate(
    async ([name, args]) => {
      const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
      // Chromium 156 takes the arguments as an object, and 150 as JSON.
      const run = (input) => document.modelContext.executeTool(tool, input);
      return JSON.parse(await run(args).catch(() => run(JSON.stringify(args))));
    },
    [name, args],
  );
