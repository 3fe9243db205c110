import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { openTerminal } from "../harness/terminal.ts";
import { test, testWith } from "../harness/test.ts";
import { LAUNCHER } from "../harness/world.ts";
import { count, openSourcesAgent } from "../sources/agent.ts";
import { ACME, startGithub } from "../sources/services/github.ts";

const adding = (github) => ["source", "add", "GitHub", "--base-url", `${github.url}/`];

function databaseFiles(world) {
  const folder = join(world.folder, "database");
  return readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((file) => statSync(file).isFile());
}

test("a source is added, synced, listed with its error and removed", async ({ world }) => {
  const github = await startGithub(world);
  count(2, github.notify);
  const added = await world.cli(adding(github), { input: `\ufeff"Bearer ${github.token}"\r\n` });
  expect(added.stdout).toContain("Connected GitHub as octo.");
  for (const file of databaseFiles(world)) expect(statSync(file).mode & 0o777).toBe(0o600);

  github.subjects.set(1, {});
  await world.cli(["add", "Review it", "--link", `${github.site}/acme/shop/pull/1`]);
  github.end(1);
  expect(await world.cli(["source", "sync"])).toEqual({
    code: 0,
    stdout: "GitHub: 2 new or changed\n  shop 1 is dropped: Pull request acme/shop#1 was closed without merging.\n",
    stderr: "",
  });

  github.token = "another-token";
  expect(await world.cli(["source", "sync"])).toMatchObject({ code: 1, stdout: "GitHub: failed\n" });
  expect((await world.cli(["source", "list"])).stdout).toMatch(
    /^GitHub · octo · synced .*\n {2}GitHub does not accept/,
  );
  await world.cli(["source", "remove", "github"]);
  expect((await world.cli(["source", "list", "--json"])).stdout).toBe("[]\n");
});

test("a refused action fails the sync once, and is listed until it is dismissed", async ({ world }) => {
  const sourcesAgent = await openSourcesAgent(world);
  const github = await sourcesAgent.connect(startGithub);
  github.notify(1, "Add refunds");
  await sourcesAgent.sync();
  github.setDown(true);
  await sourcesAgent.act("Add refunds", "delete");
  github.setDown(false);
  github.samlOwners = [ACME];

  expect(await world.cli(["source", "sync"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^GitHub: nothing new, 1 action refused\n {2}GitHub leaves out/),
    stderr: expect.stringContaining("Could not delete “Add refunds”"),
  });
  expect((await world.cli(["source", "sync"])).code).toBe(0);
  expect((await world.cli(["source", "list"])).stdout).toMatch(
    /Could not delete “Add refunds”.*source dismiss github/s,
  );
  expect((await world.cli(["source", "dismiss"])).stdout).toBe("Dismissed 1 failure.\n");
  expect(await sourcesAgent.sources()).toMatchObject([{ failures: [] }]);
});

test("a wrong token, a token as an argument and another account's token are refused, and never shown", async ({
  world,
}) => {
  const github = await startGithub(world);
  await world.cli(adding(github), { input: github.token });
  github.userId = 2;
  for (const [args, input, words] of [
    [[], "a-wrong-token", "does not accept the token"],
    [[], "two-lines\nof-a-token", "That is not a token"],
    [[github.token], github.token, "stays in your shell's history"],
    [["--base-url", `${github.url}/?key=1`], github.token, "plain https address"],
    [[], github.token, "another account's"],
  ]) {
    const { code, stderr } = await world.cli([...adding(github), ...args], { input });
    expect([code, stderr.includes(input), stderr]).toEqual([1, false, expect.stringContaining(words)]);
  }
});

test("gh is asked for the token of that host, and with a key set it is stored encrypted", async ({ world }) => {
  const github = await startGithub(world);
  const bin = join(world.root, "bin");
  mkdirSync(bin);
  const script = `#!/bin/sh\n[ "$*" = "auth token --hostname 127.0.0.1" ] && echo ${github.token}\n`;
  writeFileSync(join(bin, "gh"), script, { mode: 0o755 });
  const env = { PATH: `${bin}:${world.env.PATH}`, AGENT_INBOX_ENCRYPTION_KEY: "a long passphrase" };
  await world.cli([...adding(github), "--gh"], { env });
  expect((await world.cli(["source", "sync"], { env })).stdout).toBe("GitHub: nothing new\n");
  for (const file of databaseFiles(world)) expect(readFileSync(file).includes(github.token)).toBe(false);
});

testWith("tmux")("on a terminal the token is typed unseen, and a long sync shows its progress", async ({ world }) => {
  const github = await startGithub(world);
  count(60, github.notify);
  const prompt = await openTerminal(world, [process.execPath, LAUNCHER, ...adding(github)]);
  await prompt.shows("GitHub token:");
  await prompt.type(github.token);
  expect(await prompt.shows("•".repeat(github.token.length))).not.toContain(github.token);
  await prompt.press("Enter");
  await prompt.exited();

  const syncing = openTerminal(world, [process.execPath, LAUNCHER, "source", "sync"]);
  const shown = syncing.then((terminal) => terminal.shows("Syncing… GitHub 50 read"));
  github.once(
    (proceed) => shown.then(proceed),
    ({ query }) => query.before,
  );
  await shown;
  await (await syncing).exited();
  expect(await (await syncing).tmux("capture-pane", "-p", "-S", "-")).toMatch(/^GitHub: 60 new or changed$/m);
});
