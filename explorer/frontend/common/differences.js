// A slider's pictures arrive as differences: {key: difference} for a part, [value] for a whole.

export function patched(old, difference) {
  if (Array.isArray(difference)) return difference[0];
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const key of Object.keys(difference)) copy[key] = patched(old[key], difference[key]);
  return copy;
}

/** The pictures, from a run of differences whose first is a whole one. */
export function applyDifferences(differences) {
  let picture = null;
  return differences.map((difference) => (picture = patched(picture, difference)));
}
