// The layout, and the size of text, that suit the room that a stage has.

const clamp = (low, value, high) => Math.max(low, Math.min(high, value));

export function layoutFor(width, height, presenting, embedded) {
  if (embedded) {
    const size = clamp(14, Math.min(0.028 * height, 0.016 * width), 30);
    return { layout: "wide", size, compact: width < 760 || width < height };
  }
  if (width < 720) return { layout: "narrow", size: 15 };
  if (width < 900 || height < 460) return { layout: "short", size: 14 };
  const size = presenting
    ? Math.min(0.0236 * height, 0.0155 * width)
    : clamp(14, Math.min(0.0248 * height, 0.0125 * width), 30);
  return { layout: "wide", size };
}
