// The site's assets, which come as scripts that each hold a chunk of gzip in base64.

import { bytesOf } from "../../common/browser.js";
import { html } from "../../common/dom.js";

export class DownloadError extends Error {}

const chunks = new Map(); // by path, so that a retry repeats only what failed

function fetchChunk(path) {
  return new Promise((resolve, reject) => {
    const script = html("script", { src: SITE.home + path });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.chunk) return resolve(new Blob([bytesOf(script.chunk)]));
      chunks.delete(path);
      reject(new DownloadError(path));
    };
    document.head.append(script);
  });
}

// Large downloads take turns in three queues, which leaves connections free for a first picture.
const queues = Array(3).fill(Promise.resolve());

function fetchInTurn(path) {
  const chunk = queues.shift().then(() => fetchChunk(path));
  queues.push(chunk.catch(() => {}));
  return chunk;
}

/** Resolves to the unpacked bytes. With `onChunk`, it is a large download that tells of each. */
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
  return new Response(stream).arrayBuffer().catch(() => {
    for (const path of paths) chunks.delete(path);
    throw new DownloadError(paths[0]);
  });
}
