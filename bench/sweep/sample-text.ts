const list = (text) => text.trim().split(/\s+/);

const COMMON =
  list(`the to a of and in is for on with it that this we not after before when from test build deploy fails
  passes migration index cache retry timeout review branch staging production orders checkout invoice token schema queue
  worker rollback flaky merge release config latency column webhook session limit backfill lockfile snapshot pagination`);
const SYLLABLES = list("ba cor del en fi gra hul is jo ka lem mo nu or pe qui ra sol tu ven wi xa yo zen");
const FOREIGN =
  list(`数据库迁移已经完成 请确认是否回滚 本番環境へのデプロイ テストが失敗しました 결제 모듈을 검토해 주세요 Größenänderung
  déjà-vérifié проверка إعادة 🚀 ✅ 🔥 👩🏽‍💻 ⚠️ → “quoted”`);

/** Made-up text of the kind that agents write. The same seed gives the same text. */
export function createSampleText(seed) {
  let state = seed;
  function random() {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  }
  /** From `low` to below `high`, as likely to be in one order of magnitude as in the next. */
  const skewed = (low, high) => Math.floor(low * (high / low) ** random());
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const sometimes = (share, make) => (random() < share ? make() : undefined);
  const some = (low, high, make) => Array.from({ length: skewed(low, high) }, make);

  const spelled = (rank) => [...rank.toString(24)].map((digit) => SYLLABLES[Number.parseInt(digit, 24)]).join("");
  const name = () => spelled(skewed(24, 50_000));
  const path = () => `src/${some(1, 4, name).join("/")}.${pick(["ts", "py", "go", "sql"])}`;
  const hash = () => skewed(2 ** 28, 2 ** 32).toString(16);
  const common = () => COMMON[skewed(1, COMMON.length + 1) - 1];
  const WORDS = [...Array(14).fill(common), name, name, name, path, hash, () => `\`${name()}()\``];

  function line(low = 4, high = 14) {
    const isForeign = random() < 0.15;
    const words = some(low, high, () => (isForeign && random() < 0.4 ? pick(FOREIGN) : pick(WORDS)()));
    return [name(), ...words].join(" ").slice(0, 150).toWellFormed().trim();
  }
  const command = () => some(1, 4, () => `${pick(["npm run", "make", "psql -f"])} ${path()} --${name()}`).join(" && ");
  const trace = () =>
    `\n\`\`\`\n${some(3, 30, () => `  at ${name()} (${path()}:${skewed(1, 900)})`).join("\n")}\n\`\`\`\n`;
  const sentence = () => `${line(5, 25)}.${sometimes(0.2, () => "\n\n") ?? " "}`;

  /** Mostly a few sentences; one in thirty is long, with stack traces. */
  function prose() {
    const parts = random() < 1 / 30 ? some(8, 40, () => sometimes(0.1, trace) ?? sentence()) : some(1, 7, sentence);
    return parts.join("").slice(0, 7000).toWellFormed().trim();
  }

  const KINDS = [
    () => ({ kind: "decision", options: some(2, 7, () => line(1, 9)) }),
    () => ({ kind: "decision" }),
    () => ({ kind: "action", command: command() }),
    () => ({ kind: "review", link: `https://github.example/acme/shop/pull/${skewed(1, 500)}` }),
    () => pick([{ kind: "info" }, { kind: "secret", env_var: `${name().toUpperCase()}_KEY` }]),
  ];
  /** Arguments for `flag_for_user`. */
  const request = () => ({ title: line(), detail: sometimes(0.8, prose), blocking: random() < 0.2, ...pick(KINDS)() });

  return { random, skewed, pick, sometimes, name, path, hash, line, prose, command, request };
}
