import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { openMemoryInbox } from "../fixtures/memory-inbox.ts";

/** Made here, so that no scanner finds a credential in this file. */
const random = (length) => "q7Zk2Lm9Rt4Wv6Bn".repeat(8).slice(0, length);
const SIGNED = `eyJ${random(20)}.eyJ${random(40)}.${random(43)}`;
const AWS = `ASIA${random(16).toUpperCase()}`;
const { privateKey } = generateKeyPairSync("ed25519", { privateKeyEncoding: { type: "pkcs8", format: "pem" } });

async function asked() {
  const fixture = openMemoryInbox();
  await fixture.agent("one").flag({ title: "What next?" });
  return fixture;
}

test.for([
  ["an agent-inbox token", `ainbox_${random(43)}`],
  ["an agent-inbox pairing link", "https://inbox.test/#pair=7K2M-9RT4-WV6B-Q8ZN"],
  ["a private key", JSON.stringify({ type: "service_account", private_key: privateKey })],
  ["a private key", JSON.stringify(JSON.stringify({ private_key: privateKey }))],
  ["a private key", privateKey.replace("-\n", "-\nProc-Type: 4,ENCRYPTED\n\n")],
  ["an address with a password", `postgres://app:${random(12)}@db.internal/shop`],
  ["an address with a password", "postgres://app:PASSWORD@host/db"],
  ["an address with a password", "Use redis://:p@ss$1@localhost:6379 for now"],
  ["a connection string", `jdbc:postgresql://db.internal/shop?user=app&password=${random(12)}`],
  ["a connection string", `Server=tcp:db.internal,1433;User Id=app;Password=${random(12)};`],
  ["a connection string", `psql "host=db.internal user=app password=${random(12)}"`],
  ["an API key", `sk-ant-api03-${random(90)}`],
  ["an AWS key", `${AWS} is the id`],
  ["an AWS secret", `aws_secret_access_key = ${random(40)}`],
  ["a signed token", `Bearer ${SIGNED}`],
  ["a signed token", `https://app.test/#access_token=${SIGNED}`],
  ["a GitHub token", `https://git.test/?token=ghp_${random(36)}`],
])("%s is refused as an answer and in a question, and is not repeated (%#)", async ([what, text]) => {
  const fixture = await asked();
  const before = await fixture.text();
  for (const attempt of [
    fixture.type(`/answer 1 ${text}`),
    fixture.agent("one").flag({ title: "Use it?", detail: text }),
  ]) {
    const { message } = await attempt.catch((error) => error);
    expect(message).toContain(`looks like ${what}`);
    expect(message).not.toContain(text.slice(-10));
  }
  expect(await fixture.text()).toBe(before);
});

test.for([
  "sk-ant-api03-your-api-key-goes-here",
  "sk-proj-REPLACE_WITH_THE_KEY_FROM_THE_CONSOLE",
  "postgres://app:<password>@host/db",
  "postgres://app:$DB_PASSWORD@host/db",
  "postgres://app:****@host/db",
  "postgres://app:YOUR_PASSWORD@host/db",
  "Server=db.internal;User Id=app;Password={your_password};",
  "host=db.internal user=app password=$PGPASSWORD",
  "host=db.internal user=app password=<the one in the vault>",
  "jdbc:postgresql://localhost/shop?user=postgres&password=postgres",
  'connect(host=args.host, user=args.user, password=os.environ["PGPASSWORD"])',
  "mysql://user:password@host/db",
  "postgres://postgres:postgres@localhost:5432/shop",
  "ssh://git@github.com:22/acme/shop and http://localhost:3000/@me?to=a@b.c",
  `https://bucket.s3.test/report.pdf?X-Amz-Credential=${AWS}%2F20270102&X-Amz-Signature=${random(64)}`,
  `https://app.test/verify?token=${SIGNED}`,
  `Open https://app.test/invite/${SIGNED} to join`,
])("a placeholder, or a link that is meant to be opened, is taken as it is (%#)", async (text) => {
  const fixture = await asked();
  await fixture.type(`/answer 1 ${text}`);
  expect((await fixture.item(1)).note).toBe(text);
});
