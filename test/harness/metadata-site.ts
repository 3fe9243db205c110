import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { CALLBACK } from "./oauth.ts";

/** An HTTPS site on loopback that serves client metadata documents. Any other path redirects to the first of them. */
export async function startMetadataSite(world) {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(world.root, name));
  await world.run([
    ...["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "1"],
    ...["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost", "-keyout", key, "-out", cert],
  ]);
  const documents = new Map();
  let connections = 0;
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, ({ url }, response) => {
    if (documents.has(url)) response.end(JSON.stringify(documents.get(url)));
    else response.writeHead(302, { location: [...documents.keys()][0] }).end();
  }).on("connection", () => connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  world.onEnd(() => server.close().closeAllConnections());

  return {
    /** Makes a Node process trust it. */
    env: { NODE_EXTRA_CA_CERTS: cert },
    connections: () => connections,
    /** Returns the client's id, which is the document's address. */
    publish(path, metadata = {}) {
      const client_id = `https://127.0.0.1:${server.address().port}${path}`;
      documents.set(path, {
        client_id,
        client_name: "Published",
        redirect_uris: [CALLBACK],
        token_endpoint_auth_method: "none",
        ...metadata,
      });
      return client_id;
    },
  };
}
