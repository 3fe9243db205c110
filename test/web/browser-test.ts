import { afterAll } from "vitest";
import { launchBrowser } from "../harness/browser.ts";
import { testWith } from "../harness/test.ts";

let launching;
afterAll(async () => (await launching)?.close());

/** A `test` with a `browser`, which the tests of one file share. */
export const test = testWith("chromium").extend({
  async browser({ world: _ }, use) {
    launching ??= launchBrowser();
    await use(await launching);
  },
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });
