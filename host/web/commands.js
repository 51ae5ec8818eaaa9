// Prints the type of each command's params, from the schemas that the host itself gives.

import { readFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";
import { initSync, methods } from "./generated/camkit_web.js";

initSync({ module: await readFile(new URL("generated/camkit_web_bg.wasm", import.meta.url)) });

/** @type {{ name: string, help: string, params: Parameters<typeof compile>[0] }[]} */
const all = JSON.parse(methods());
const properties = Object.fromEntries(all.map(({ name, help, params }) => [name, { ...params, description: help }]));
const definitions = Object.assign({}, ...all.map(({ params }) => params.definitions));
const schema = { definitions, properties, required: Object.keys(properties), additionalProperties: false };
console.log(await compile(schema, "Commands", { bannerComment: "", maxItems: 4 }));
