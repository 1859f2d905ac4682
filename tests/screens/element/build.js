// Bundles Element Web's interface (matrix-react-sdk) and our host page into dist/.
const esbuild = require("esbuild");
const fs = require("fs");
const path = require("path");
const postcss = require("postcss");

const SDK = path.resolve("node_modules/matrix-react-sdk");
const asFiles = (...endings) => Object.fromEntries(endings.map((each) => [`.${each}`, "file"]));

// Element imports a picture as its address, and an SVG as a component too.
function pictureModule(file) {
  const data = fs.readFileSync(file);
  const isSvg = file.endsWith("svg");
  const address = `export default "data:image/${isSvg ? "svg+xml" : "png"};base64,${data.toString("base64")}";`;
  if (!isSvg) return address;
  const [, tag, inside] = data.toString().match(/<svg([^>]*)>([\s\S]*)<\/svg>/);
  const attributes = [...tag.matchAll(/(width|height|viewBox|fill)="([^"]*)"/g)].map((each) => each.slice(1));
  return `${address}
    import React from "react";
    export const Icon = React.forwardRef((props, ref) => React.createElement("svg", {
      ...${JSON.stringify(Object.fromEntries(attributes))}, "aria-hidden": true, ...props, ref,
      children: undefined, dangerouslySetInnerHTML: { __html: ${JSON.stringify(inside)} },
    }));`;
}

// Stands in for what Element's webpack set-up would resolve.
const webpackStandIn = {
  name: "webpack-stand-in",
  setup(build) {
    const replace = (filter, contents) => {
      const namespace = filter.source;
      build.onResolve({ filter }, (found) => ({ path: found.path, namespace }));
      build.onLoad({ filter: /.*/, namespace }, () => ({ contents }));
    };
    replace(/^!!raw-loader|RecorderWorklet$|opus-recorder\/dist\/.*(Worker|wasm)/, 'export default ""');
    replace(/^\$webapp/, 'export default "i18n/languages.json"');
    replace(/^matrix-web-i18n$/, `export const KEY_SEPARATOR = "|";
      export const normalizeLanguageKey = (key) => key.toLowerCase().replace("_", "-");`);
    build.onLoad({ filter: /indexeddbWorkerFactory/ }, () => ({ contents: "export default undefined" }));
    build.onLoad({ filter: /(playback|blurhash)WorkerFactory/ }, (found) => ({
      contents: `export default () => new Worker("${path.basename(found.path).split("Worker")[0]}.worker.js")`,
    }));
    build.onLoad({ filter: /\.(svg|png)$/ }, (found) => ({ contents: pictureModule(found.path), resolveDir: __dirname }));
  },
};

function buildScripts() {
  return esbuild.build({
    entryPoints: {
      globals: "globals.js",
      app: "host.tsx",
      "blurhash.worker": `${SDK}/src/workers/blurhash.worker.ts`,
      "playback.worker": `${SDK}/src/workers/playback.worker.ts`,
    },
    bundle: true,
    outdir: "dist",
    plugins: [webpackStandIn],
    logLevel: "error",
    define: { global: "globalThis", "process.env.NODE_ENV": '"production"' },
    banner: {
      js: `var require = () => ({}),
        process = { env: {}, browser: true, nextTick: (call, ...args) => queueMicrotask(() => call(...args)) };`,
    },
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, experimentalDecorators: true } },
    external: ["fs", "path", "crypto", "url", "source-map-js"],
    loader: asFiles("wasm", "woff2", "woff", "ttf"),
  });
}

async function buildTheme() {
  const from = `${SDK}/res/themes/light/css/light.pcss`;
  const imports = require("postcss-import")({ filter: (file) => file.endsWith(".pcss") });
  const others = ["mixins", "simple-vars", "nested", "easings", "hexrgba"].map((each) => require(`postcss-${each}`));
  const theme = await postcss([imports, ...others]).process(fs.readFileSync(from), { from, parser: require("postcss-scss") });
  await esbuild.build({
    stdin: { contents: theme.css, loader: "css", resolveDir: path.dirname(from) },
    bundle: true,
    outfile: "dist/light.css",
    logLevel: "error",
    loader: asFiles("svg", "png", "gif", "jpg", "woff", "woff2", "ttf"),
  });
}

fs.mkdirSync("dist/i18n", { recursive: true });
fs.copyFileSync(`${SDK}/src/i18n/strings/en_EN.json`, "dist/i18n/en.json");
fs.writeFileSync("dist/i18n/languages.json", '{"en": "en.json"}');
fs.cpSync(`${SDK}/res/media`, "dist/media", { recursive: true });
fs.copyFileSync("index.html", "dist/index.html");
Promise.all([buildScripts(), buildTheme()]);
