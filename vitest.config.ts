import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { LongestFirst } from "./test/harness/sequencer.ts";

export default defineConfig({
  test: {
    // `*.test.tsx` files belong to `claude plugin test`.
    include: ["test/**/*.spec.ts"],
    globalSetup: ["test/harness/global-setup.ts", "test/harness/postgres.ts"],
    reporters: ["default", "./test/harness/count-reporter.ts"],
    // These only end a test that hangs. They are far above what a busy machine needs.
    testTimeout: 240_000,
    hookTimeout: 120_000,
    sequence: { sequencer: LongestFirst },
    // The tests spend much of their time waiting for other processes. Vitest caps a percentage at the number of cores.
    maxWorkers: 2 * availableParallelism(),
  },
});
