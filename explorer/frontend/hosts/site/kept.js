// What a start leaves in the browser's storage, so that the next one is quicker.
//
// Each item is stored under the address of its archive's last chunk, which holds the checksum of
// the whole. offline.js removes those of other builds. A sandbox has no storage, and any may be full.

const addressOf = (chunks, kind) => `${SITE.home}${chunks.at(-1)}?${kind}`;

/** Resolves to a Blob, if it is there. The worker reads it, while the page draws its picture. */
export async function findKept(chunks, kind) {
  try {
    return await (await caches.match(addressOf(chunks, kind)))?.blob();
  } catch {
    return undefined;
  }
}

export async function keep(chunks, kind, blob) {
  try {
    await (await caches.open(`ml-explorer ${SITE.home}`)).put(
      addressOf(chunks, kind),
      new Response(blob),
    );
  } catch {}
}
