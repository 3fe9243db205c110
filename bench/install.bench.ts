// Each route installs once into an empty home, from a git server and a registry on loopback, so no download time is
// counted. The first command includes making the bundle. The size is what `du` finds after that command.
import { NPM_ROUTES, outputOf, pluginRoute } from "../test/launcher/routes.ts";
import { inWorld, timed } from "./measure.ts";

const seconds = (time) => `${(time / 1000).toFixed(1)} s`;

export default async function ({ report }) {
  for (const [name, setUp] of Object.entries({ "claude plugin install": pluginRoute, ...NPM_ROUTES })) {
    await inWorld(async (world) => {
      const route = await setUp(world);
      const install = await timed(route.install);
      const first = await timed(() => route.run("list"));
      const kibibytes = Number.parseInt(await outputOf(world, ["du", "-sk", route.folder()]), 10);
      report(name, `${seconds(install)}, ${((kibibytes * 1024) / 1e6).toFixed(1)} MB; first list ${seconds(first)}`);
    });
  }
}
