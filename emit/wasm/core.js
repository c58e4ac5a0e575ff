const url = new URL("./form.wasm", import.meta.url);

async function read() {
  if (url.protocol === "file:" && globalThis.process) {
    // A name in a variable keeps bundlers for the browser from looking for it.
    const files = "node:fs/promises";
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ files);
    return readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

const compiled = await WebAssembly.compile(await read());

// Makes an instance. Exports such as var.score and count.Rock are numbered: var0, count0.
export function createCore() {
  const { memory, buffer, buffer_size, ...functions } = new WebAssembly.Instance(compiled).exports;
  const core = { bytes: new Uint8Array(memory.buffer, buffer.value >>> 0, buffer_size.value >>> 0) };
  const next = { var: 0, count: 0, find: 0, read: 0 };
  for (const [name, call] of Object.entries(functions)) {
    const [verb, subject] = name.split(".");
    core[subject ? verb + next[verb]++ : verb] = call;
  }
  return core;
}
