// Prints each error and warning that Khronos's validator has for the files named.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

const WARNING = 1;

async function main() {
  for (const path of process.argv.slice(2)) {
    const report = await validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
    for (const issue of report.issues.messages.filter((issue) => issue.severity <= WARNING)) {
      console.log(`${path}: ${issue.code} at ${issue.pointer}: ${issue.message}`);
    }
  }
}

main();
