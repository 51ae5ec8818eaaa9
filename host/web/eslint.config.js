import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "generated"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  // The type checker knows the globals.
  { rules: { "no-undef": "off" } },
];
