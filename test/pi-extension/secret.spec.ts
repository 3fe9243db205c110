import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { describe, expect } from "vitest";
import { PIS, startPi } from "../harness/pi.ts";
import { testWith } from "../harness/test.ts";

/** A temporary file may be renamed after it is listed, because pi goes on writing its conversation's record. */
function bytesOf(path) {
  try {
    return readFileSync(path);
  } catch (error) {
    if (error.code === "ENOENT") return "";
    throw error;
  }
}

const filesHolding = (folder, words) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => bytesOf(path).includes(words));

describe.each(PIS)("pi $version", (host) => {
  testWith("tmux", host.node)("a secret ends up in its env file and nowhere else", async ({ world }) => {
    const file = join(world.project, ".env");
    const drawn = join(world.root, "drawn");
    writeFileSync(file, "# Ours\nPEM=old\n");
    const pi = await startPi(world, host);
    await pi.tmux("pipe-pane", `cat > ${drawn}`);
    await pi.flag({ title: "Add the Stripe key", env_var: "STRIPE_KEY" }, { title: "Add the PEM", env_var: "PEM" });

    await pi.enter("/inbox secret 1");
    await pi.shows(/Git would add .*\.env/);
    writeFileSync(join(world.project, ".gitignore"), ".env\n");
    await pi.enter("/answer 1 some words");
    await pi.shows("/inbox secret 1");

    await pi.enter("/answer 1");
    await pi.shows(`STRIPE_KEY in ${file}`);
    await pi.type("sk_zebra#42x");
    await pi.press("BSpace");
    await pi.shows(/> •{11} *$/m);
    await pi.press("Enter");
    await pi.model.hears("The user set STRIPE_KEY in `.env`.");

    await pi.enter("/inbox");
    await pi.shows("Type it unseen");
    await pi.press("Enter");
    await pi.shows("already has a value");
    await pi.enter("zebra pasted a step early");
    await pi.shows("Left as it is.");
    await pi.press("r", "y", "Enter");
    await pi.shows("Type or paste PEM");
    await pi.enter("-----BEGIN-----\rzebra\r-----END-----\r");
    await pi.model.hears("The user set PEM");
    await pi.shows("Nothing waiting on you");

    const saved = readFileSync(file, "utf8");
    expect(saved).toMatch(/^# Ours\n/);
    expect(parseEnv(saved)).toEqual({ STRIPE_KEY: "sk_zebra#42", PEM: "-----BEGIN-----\nzebra\n-----END-----" });
    // The scratch world holds the inbox folder, pi's sessions and every byte that was drawn.
    expect(filesHolding(world.root, "Add the Stripe key")).toEqual(
      expect.arrayContaining([drawn, world.file(), expect.stringMatching(/\.jsonl$/)]),
    );
    expect(filesHolding(world.root, "zebra")).toEqual([file]);
    expect(JSON.stringify(pi.model.requests)).not.toContain("zebra");
  });
});
