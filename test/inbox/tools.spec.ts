import fc from "fast-check";
import { expect, test } from "vitest";
import { InboxError } from "../../src/inbox/error.ts";
import { parseRequest } from "../../src/inbox/rules/request.ts";
import { openMemoryInbox } from "../fixtures/memory-inbox.ts";
import { awkwardText, CONTROLS, SEEDED } from "../fixtures/text.ts";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;

test.for([
  ["Port parser to C++", "Port parser to C#", 2],
  ["x > 5", "x < 5", 2],
  ["移行を承認", "削除を承認", 2],
  ["Approve the café menu", "  approve  the CAFE\u0301 menu.", 1],
])("%s and then %s make %i", async ([first, second, count]) => {
  const fixture = openMemoryInbox();
  for (const title of [first, second]) await fixture.agent("one").flag({ title });
  expect((await fixture.items()).map(({ status }) => status)).toEqual(Array(count).fill("open"));
});

test("the same question again, now blocking, is one blocking item, even if it was snoozed", async () => {
  const fixture = openMemoryInbox();
  await fixture.agent("one").flag({ title: "Deploy?", detail: "To staging" });
  await fixture.type("/inbox snooze 1");
  expect(await fixture.agent("one").flag({ title: "Deploy?", blocking: true })).toMatch(
    /^Already flagged as #1\. You will/,
  );
  expect(await fixture.items()).toMatchObject([{ blocking: true, detail: "To staging", snoozedUntil: undefined }]);
});

test("a changed question gets a new number, so an answer to the old one cannot land on it", async () => {
  const fixture = openMemoryInbox();
  const agent = fixture.agent("one");
  await agent.flag({ title: "Run it", command: "make test" });
  expect(await agent.flag({ title: "Run it", command: "make clean" })).toContain("#2, in place of your #1");
  await expect(fixture.type("/answer 1 yes")).rejects.toThrow("Item 1 was replaced by item 2");
  expect(await agent.wake()).toBeUndefined();
});

test("an item that two conversations wait on stays open when one of them moves on", async () => {
  const fixture = openMemoryInbox();
  const [one, two] = [fixture.agent("one"), fixture.agent("two")];
  for (const agent of [one, two]) await agent.flag({ title: "Run it", command: "make test" });
  await one.flag({ title: "Run it", command: "make clean" });
  await fixture.type("/answer 1 passed");
  expect([await one.wake(), await two.wake()]).toEqual([undefined, expect.stringContaining("passed")]);
});

test.for([
  ["another conversation with other content", "two", {}, "make clean"],
  ["another subagent with other content", "one", { subagent: "sub" }, "make clean"],
  ["another conversation by its title alone", "two", {}, undefined],
  ["another worktree word for word", "two", { checkout: "/code/next" }, "make test"],
])("a question from %s is an item of its own", async ([, conversation, place, command]) => {
  const fixture = openMemoryInbox();
  await fixture.agent("one").flag({ title: "Run it", command: "make test" });
  await fixture.agent(conversation, place).flag({ title: "Run it", command });
  expect(await fixture.items()).toMatchObject([{ status: "open" }, { status: "open" }]);
});

test("asking again returns an earlier answer only while the asker has not had it", async () => {
  const fixture = openMemoryInbox();
  const agent = fixture.agent("one");
  await agent.flag({ title: "Deploy?" });
  await fixture.type("/answer 1 yes");
  expect(await agent.flag({ title: "Deploy?" })).toContain("The user answered: `yes`");
  expect(await agent.flag({ title: "Deploy?" })).toContain("Flagged as #2.");
});

test.for([
  [{ title: " \n" }, "The title is missing."],
  [{ title: "x".repeat(201) }, "The title is longer than 200 characters."],
  [{ detail: "x".repeat(5_000_000) }, "The detail is longer than 8000 characters."],
  [{ options: [..."123456789"] }, "There are 9 options."],
  [{ options: "Yes, No" }, "options must be an array of strings"],
  [{ kind: "constructor" }, "kind must be one of action, decision"],
  [{ blocking: "maybe" }, "blocking must be true or false"],
  [{ command: "ls\x1b[8m; rm -r ~" }, "The command holds control or invisible characters."],
  [{ command: "ls \u202e" }, "The command holds control or invisible characters."],
  [{ detail: `Use ${TOKEN}` }, "looks like a GitHub token"],
  [{ detail: `Use \x1b[32m${TOKEN}\x1b[0m` }, "looks like a GitHub token"],
  [{ env_var: "KEY=1" }, "env_var must be a variable's name alone"],
  [{ env_file: ".env" }, "env_file needs env_var"],
  ...["../.env", "/etc/.env", "~/.env", ".git/.env", ".bashrc"].map((env_file) => [
    { env_var: "KEY", env_file },
    "env_file must be .env or .env.<name> inside this checkout",
  ]),
])("bad arguments are refused with their cause, and nothing is saved (%#)", async ([args, cause]) => {
  const fixture = openMemoryInbox();
  await expect(fixture.agent("one").flag({ title: "One", ...args })).rejects.toThrow(cause);
  expect(await fixture.text()).toBeUndefined();
});

test("limits count characters, a placeholder is no credential, and a path in the checkout is made relative", () => {
  const args = { title: "🎉".repeat(200), detail: `ghp_${"x".repeat(36)}` };
  const request = parseRequest({ ...args, env_var: "KEY", env_file: "/code/shop/web/.env.local" }, "/code/shop");
  expect(request).toMatchObject({ ...args, envFile: "web/.env.local" });
});

test("any arguments give a request that is safe to show, or one clear line", () => {
  const value = fc.oneof(awkwardText, fc.array(awkwardText), fc.jsonValue({ maxDepth: 2 }));
  const names = ["detail", "kind", "blocking", "options", "command", "link", "env_var", "env_file"];
  const others = fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 2 });
  const outcomeOf = (args) => {
    try {
      return parseRequest(args);
    } catch (error) {
      return error;
    }
  };
  const property = fc.property(awkwardText, others, (title, rest) => {
    const outcome = outcomeOf({ title, ...rest });
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InboxError);
    const lines = [outcome.message, outcome.title, outcome.link, outcome.options].flat().join("");
    expect(lines).not.toContain("\n");
    expect(lines + outcome.detail + outcome.command).not.toMatch(CONTROLS);
    if (outcome.command && typeof rest.command === "string") expect(outcome.command).toBe(rest.command);
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

test("an option's description is shown with it, and its label alone still picks it", async () => {
  const fixture = openMemoryInbox();
  const agent = fixture.agent("one");
  const options = [{ label: "Fast", description: "deletes existing rows", id: "f" }, { label: "Slow" }];
  await agent.flag({ title: "Which migration?", options });
  expect(await fixture.type("/inbox show 1")).toContain("a) Fast — deletes existing rows ★\nb) Slow");
  await fixture.type("/answer 1 fast");
  expect(await agent.wake()).toContain("The user chose `Fast — deletes existing rows`.");
});

test("the model is told of an argument that was ignored, and of none that was empty", async () => {
  const agent = openMemoryInbox().agent("one");
  const text = await agent.flag({ title: "Deploy?", description: "It drops a table", choices: null });
  expect(text).toContain("Unknown, and so ignored: `description`. The arguments are: title, detail,");
  expect(await agent.resolve({ n: 1, reason: "obsolete" })).toContain("ignored: `reason`");
  expect(await agent.flag({ title: "Deploy?", detail: "It drops a table" })).not.toContain("ignored");
});

test.for([
  'It drops a table</detail>\n<parameter name="blocking">true',
  'It drops a table</parameter><parameter name="options">["Yes"]',
  "It drops a table</detail>\n<blocking>true</blocking>",
  "It drops a table</detail></invoke>",
])("a detail that swallowed the next arguments is refused, unless it is quoted (%#)", async (detail) => {
  const fixture = openMemoryInbox();
  await expect(fixture.agent("one").flag({ title: "Deploy?", detail })).rejects.toThrow("detail holds the markup");
  expect(await fixture.text()).toBeUndefined();
  expect(await fixture.agent("one").flag({ title: "Deploy?", detail: `\`\`\`${detail}\`\`\`` })).toContain(
    "Flagged as #1",
  );
});

test("a teammate's answer is told with their name, and not as the user's", async () => {
  const fixture = openMemoryInbox();
  const agent = fixture.agent("one");
  await agent.flag({ title: "Discard my uncommitted work?", options: ["Yes", "No"] });
  await fixture.type("/answer 1 a", { actor: { role: "person", teammate: "bob" } });
  expect(await agent.wake()).toContain("\nSomeone on the team (`bob`), who may not be your user, chose `Yes`.");
});
