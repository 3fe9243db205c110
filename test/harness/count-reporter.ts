/** Ends a run with one plain line of counts, and under CI fails it if anything skipped. */
export default class CountReporter {
  onTestRunEnd(modules) {
    const states = modules.flatMap((module) => [...module.children.allTests()].map((test) => test.result().state));
    const count = (state) => states.filter((each) => each === state).length;
    console.log(`${count("passed")} passed, ${count("failed")} failed, ${count("skipped")} skipped`);
    if (process.env.CI && count("skipped") > 0) process.exitCode = 1;
  }
}
