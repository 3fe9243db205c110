import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // `*.test.tsx` files belong to `claude plugin test`.
    include: ["test/**/*.spec.ts"],
    globalSetup: ["test/harness/global-setup.ts", "test/harness/postgres.ts"],
    reporters: ["default", "./test/harness/tally.ts"],
    testTimeout: 90_000,
    hookTimeout: 60_000,
    // The tests spend much of their time waiting for other processes.
    maxWorkers: "150%",
  },
});
