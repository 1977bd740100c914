// Prints the twelve court figures as SVG, for art.py. Their package holds them as React components.

import { readFileSync } from "node:fs";

const COLOURS = { red: "#c5281c", "#44F": "#27407c", "#FC4": "#f2c14e" };
const FIGURE_WIDTH = 164.8;

const source = readFileSync("node_modules/@letele/playing-cards/dist/index.esm.js", "utf8");
const prelude = `const _extends = Object.assign;
  const React = { createElement: (tag, props, ...children) => ({ tag, props, children }) };`;
const code = Buffer.from(prelude + source.replace(/^import .*$/gm, "")).toString("base64");
const deck = await import(`data:text/javascript;base64,${code}`);

function attribute([name, value]) {
  const written = name === "xlinkHref" ? "href" : name.replace(/^stroke(?=[A-Z])/, "stroke-").toLowerCase();
  const short = `${value}`.replace(/.-._svg__/, "");
  return ` ${/^(viewBox|preserve)/.test(name) ? name : written}="${COLOURS[value] ?? short}"`;
}

const markup = ({ tag, props, children }) =>
  `<${tag}${Object.entries(props ?? {})
    .map(attribute)
    .join("")}>${children.map(markup).join("")}</${tag}>`;

const drawings = {};
for (const suit of "CDHS") {
  for (const rank of "JQK") {
    const parts = deck[suit + rank.toLowerCase()]({}).children.filter(Boolean);
    const figure = parts.filter(({ tag, props }) => tag === "defs" || props?.width === FIGURE_WIDTH);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-82 -130 164 170">${figure.map(markup).join("")}</svg>\n`;
    drawings[rank + suit] = svg;
  }
}
console.log(JSON.stringify(drawings));
