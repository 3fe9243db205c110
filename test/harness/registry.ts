import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { REPOSITORY } from "./world.ts";

const STORE = join(REPOSITORY, "node_modules/.pnpm");

/** Every version of the package that pnpm has installed in this checkout. */
const copiesOf = (name) =>
  readdirSync(STORE)
    .map((entry) => ({ entry, folder: join(STORE, entry, "node_modules", name) }))
    .filter(({ entry, folder }) => entry.startsWith(`${name.replace("/", "+")}@`) && existsSync(folder))
    .map(({ folder }) => ({ folder, manifest: JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) }));

/**
 * An npm registry on loopback that holds whatever this checkout has installed. `env` points npm at it, and has
 * `npm install -g` put its commands in `bin`.
 */
export async function startRegistry(world) {
  const server = createServer((request, response) => {
    const [name, wanted] = decodeURIComponent(request.url.slice(1)).split("/-/");
    const copies = copiesOf(name).filter(({ manifest }) => !wanted || wanted === `${manifest.version}.tgz`);
    if (copies.length === 0) return response.writeHead(404).end();
    if (wanted) return archive(copies[0].folder).pipe(response);
    const versions = copies.map(({ manifest }) => [
      manifest.version,
      { ...manifest, dist: { tarball: `${url}/${name}/-/${manifest.version}.tgz` } },
    ]);
    response.setHeader("content-type", "application/json");
    response.end(
      JSON.stringify({ name, "dist-tags": { latest: versions.at(-1)[0] }, versions: Object.fromEntries(versions) }),
    );
  });

  /** From a copy, because pnpm hard-links files that are alike and npm unpacks no links. */
  function archive(folder) {
    const staging = mkdtempSync(join(world.root, "package-"));
    cpSync(folder, join(staging, "package"), {
      recursive: true,
      filter: (path) => path !== join(folder, "node_modules"),
    });
    return spawn("tar", ["-cf", "-", "package"], { cwd: staging, stdio: ["ignore", "pipe", "inherit"] }).stdout;
  }

  await once(server.listen(0, "127.0.0.1"), "listening");
  world.onEnd(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const prefix = join(world.home, "npm");
  const env = {
    npm_config_registry: url,
    npm_config_prefix: prefix,
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_update_notifier: "false",
  };
  return { url, env, bin: join(prefix, "bin") };
}
