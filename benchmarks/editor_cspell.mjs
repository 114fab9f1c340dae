// Prints the milliseconds that cspell-lib takes to check a document again, in a warm process, as JSON.
// Usage: node editor_cspell.mjs PEERS FILE LANGUAGE_ID RUNS
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const WARM_UP_RUNS = 3;

const [peers, file, languageId, runs] = process.argv.slice(2);
const { spellCheckDocument } = await import(pathToFileURL(join(peers, "node_modules/cspell-lib/dist/lib/index.js")));
const uri = pathToFileURL(file).href;
const options = { generateSuggestions: false, noConfigSearch: true };

let text = readFileSync(file, "utf8");
const times = [];
for (let run = -WARM_UP_RUNS; run < Number(runs); run++) {
  text += " ";
  const start = performance.now();
  const result = await spellCheckDocument({ uri, text, languageId }, options, {});
  if (!result.checked) throw new Error(`cspell did not check ${file}: ${result.errors}`);
  if (run >= 0) times.push(performance.now() - start);
}
console.log(JSON.stringify(times));
