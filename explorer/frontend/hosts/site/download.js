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

/** Resolves to the unpacked bytes. `onChunk` is called as each chunk arrives. */
export async function download(paths, onChunk = () => {}) {
  const parts = await Promise.all(
    paths.map(async (path) => {
      if (!chunks.has(path)) chunks.set(path, fetchChunk(path));
      const chunk = await chunks.get(path);
      onChunk();
      return chunk;
    }),
  );
  const stream = new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer().catch(() => {
    for (const path of paths) chunks.delete(path);
    throw new DownloadError(paths[0]);
  });
}
