import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "site/", "tests/data/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: ["**/page/**"], languageOptions: { globals: globals.node } },
  { files: ["**/page/**", "benchmarks/**"], languageOptions: { globals: globals.browser } },
  { files: ["emu/web/page/worker.js"], languageOptions: { globals: globals.worker } },
];
