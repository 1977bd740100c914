// Bundles Discord's SDK into the page. With --check, fails if the committed bundle is not what the lock file builds.

import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const SDK = "@discord/embedded-app-sdk";
// The SDK's own package holds copies of the others, without their licences.
const LICENCES = [
  `${SDK}/LICENSE.md`,
  "big-integer/LICENSE",
  "decimal.js-light/LICENCE.md",
  "eventemitter3/LICENSE",
  "lodash.transform/LICENSE",
  "tslib/LICENSE.txt",
  "uuid/LICENSE.md",
  "zod/LICENSE",
];

const { outputFiles } = buildSync({
  stdin: { contents: `export { DiscordSDK } from "${SDK}";`, resolveDir: "." },
  banner: {
    js: `// ${SDK}, built by \`npm run bundle\`. Its licences are in LICENCES.txt, beside this file.`,
  },
  bundle: true,
  format: "esm",
  minify: true,
  target: "es2022",
  write: false,
});
const notices = LICENCES.map(
  (path) => `# ${path}\n\n${readFileSync(`node_modules/${path}`, "utf8").trim()}\n`,
);
const built = {
  "activity/page/sdk/discord.js": outputFiles[0].text,
  "activity/page/sdk/LICENCES.txt": notices.join("\n").replaceAll("\r", ""),
};

for (const [path, text] of Object.entries(built)) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text)
    throw new Error(`${path} is out of date. Run: npm run bundle`);
}
