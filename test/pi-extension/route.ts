import { dirname, join } from "node:path";
import { startGitServer } from "../harness/git-server.ts";
import { startRegistry } from "../harness/registry.ts";

/** pi's own install, from a git server and a registry on loopback. */
export async function piRoute(world, { argv }) {
  const served = await startGitServer(world);
  const { env } = await startRegistry(world);
  // pi takes a URL for a repository only if it names an owner.
  const url = `${dirname(served)}/team/agent-inbox.git`;
  world.git("config", "--global", `url.${served}.insteadOf`, url);
  return {
    folder: join(world.home, ".pi/agent/git/127.0.0.1/team/agent-inbox"),
    async install() {
      const { code, stdout, stderr } = await world.run([...argv, "install", `git:${url}`], {
        env: { ...env, PI_OFFLINE: "1", PI_TELEMETRY: "0" },
      });
      if (code !== 0) throw new Error(`pi install exited with ${code}:\n${stdout}${stderr}`);
    },
  };
}
