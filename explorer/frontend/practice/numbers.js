// Reads the number that a student types. It is matched against a pattern, and never evaluated.

const NUMERAL = String.raw`[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,3})?`;
const TYPED = new RegExp(`^(${NUMERAL})(?: ?/ ?(${NUMERAL}))?( ?%)?$`);
const FRACTIONS = { "½": "1/2", "¼": "1/4", "¾": "3/4", "⅓": "1/3", "⅔": "2/3", "⅛": "1/8" };

export const MAX_LENGTH = 40;

/** The value of "0.25", "0,25", "1/4", "25%" or "2.5e-1", or null. */
export function readNumber(typed) {
  if (typed.length > MAX_LENGTH) return null;
  const text = typed
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[−–]/g, "-")
    .replace(/^([-+]) /, "$1")
    .replace(/^(-?)([½¼¾⅓⅔⅛])$/, (_, sign, part) => sign + FRACTIONS[part])
    .replace(/ ?[×x*] ?10\^/, "e");
  const [, above, below = "1", percent] = text.match(TYPED) ?? [];
  if (!above) return null;
  const [top, bottom] = [above, below].map((part) => Number(part.replace(",", ".")));
  const value = top / bottom / (percent ? 100 : 1);
  return Number.isFinite(value) ? value : null;
}

/** In full if that takes at most five digits, or else to three, as the working has it. */
export function written(value) {
  const short = Number(value.toPrecision(5)) === value;
  return (short ? String(value) : value.toPrecision(3)).replace("-", "−");
}
