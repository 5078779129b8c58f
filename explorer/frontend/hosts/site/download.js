// The site's assets, which come as scripts that each hold a chunk of gzip in base64.

import { bytesOf } from "../../common/browser.js";
import { html } from "../../common/dom.js";

export class DownloadError extends Error {}

const chunks = new Map(); // by path, so that a retry repeats only what failed

function runChunk(src) {
  return new Promise((resolve) => {
    const script = html("script", { src });
    script.onload = script.onerror = () => {
      script.remove();
      resolve(script.chunk);
    };
    document.head.append(script);
  });
}

async function readChunk(src) {
  return (await (await fetch(src)).text()).match(/^document.currentScript.chunk="([^"]*)"/)?.[1];
}

/** Only a sandbox, which may not fetch them, runs the scripts: a browser keeps their text for good. */
async function fetchChunk(path) {
  const load = origin === "null" ? runChunk : readChunk;
  const base64 = await load(SITE.home + path).catch(() => {});
  if (base64) return new Blob([bytesOf(base64)]);
  chunks.delete(path);
  throw new DownloadError(path);
}

// Large downloads take turns in three queues, which leaves connections free for a first picture.
const queues = Array(3).fill(Promise.resolve());

function fetchInTurn(path) {
  const chunk = queues.shift().then(() => fetchChunk(path));
  queues.push(chunk.catch(() => {}));
  return chunk;
}

/** Resolves to a Blob of the unpacked bytes. With `onChunk`, it is a large download that tells of each. */
export async function download(paths, onChunk) {
  const parts = await Promise.all(
    paths.map(async (path) => {
      if (!chunks.has(path)) chunks.set(path, (onChunk ? fetchInTurn : fetchChunk)(path));
      const chunk = await chunks.get(path);
      onChunk?.();
      return chunk;
    }),
  );
  const stream = new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).blob().catch(() => {
    for (const path of paths) chunks.delete(path);
    throw new DownloadError(paths[0]);
  });
}
