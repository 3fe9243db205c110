// npx tsx docs/images/web-app.ts: makes web-app.png from the real demo, on a desktop and on a phone. Needs Chromium.
import { join } from "node:path";
import { launchBrowser, openPage, PHONE } from "../../test/harness/browser.ts";
import { startServer } from "../../test/harness/server.ts";
import { createWorld } from "../../test/harness/world.ts";

const SCALE = { deviceScaleFactor: 1.5 };
const world = createWorld();
const browser = await launchBrowser();

async function shot(url, options) {
  const page = await openPage(world, browser, url, { ...options, ...SCALE });
  await page.getByRole("article").first().waitFor();
  return `data:image/png;base64,${(await page.screenshot()).toString("base64")}`;
}

try {
  const { url } = await startServer(world, { args: ["--demo"] });
  const desktop = await shot(url, { viewport: { width: 1040, height: 844 }, colorScheme: "light" });
  const phone = await shot(url, { ...PHONE, colorScheme: "dark" });
  const sheet = await browser.newPage({ viewport: { width: 1480, height: 860 }, ...SCALE });
  await sheet.setContent(`
    <body style="margin: 0; height: 860px; display: flex; align-items: center; justify-content: space-between">
      <img src="${desktop}" height="844" style="border: 1px solid #cdc7ba; border-radius: 14px">
      <img src="${phone}" height="844" style="border: 8px solid #35322d; border-radius: 36px">`);
  await sheet.screenshot({ path: join(import.meta.dirname, "web-app.png"), omitBackground: true });
} finally {
  await world.end();
  await browser.close();
}
