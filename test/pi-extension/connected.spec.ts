import { projectAt } from "../../src/inbox/project.ts";
import { PIS, startPi } from "../harness/pi.ts";
import { startServer } from "../harness/server.ts";
import { answering, connectionTo, machineIn, PERSON, remoteStore } from "../harness/team.ts";
import { testWith } from "../harness/test.ts";

testWith("tmux")(
  "connected, the widget shows the server's list and its outage, and the answer wakes pi",
  async ({ world }) => {
    const server = await startServer(world);
    const connection = await connectionTo(server);
    const pi = await startPi(await machineIn(world, connection), PIS[0]);
    await pi.flag({ title: "Ship it?", blocking: true });
    await pi.shows("1 waiting on you");

    await server.stop("SIGKILL");
    await pi.shows("Cannot reach the inbox");
    await pi.turn();

    await startServer(world, { port: server.port });
    await remoteStore(connection).dispatch(projectAt("example.com/acme/shop"), answering(1, "on-friday"), PERSON);
    await pi.model.hears("on-friday");
    await pi.hides("Cannot reach the inbox");
  },
);
