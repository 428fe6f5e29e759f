// Prints the answers of the WebAssembly module that the argument names, one a line.

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
for (let question = 0; ; question++) {
  const answer = instance.exports.floodrun_answer(question);
  if (answer < 0) break;
  console.log(answer);
}
