/** `import app from "../web/main.tsx?browser-bundle"` gives a server the browser app, built and minified. */
declare module "*?browser-bundle" {
  const app: { js: string; css: string };
  export default app;
}
