// Share's ways to pass a link on: copied, as a QR code, or as the code of an embed.

import { button, html, showDialog } from "../common/dom.js";

export const pathOf = (page) => (page === "home" ? "" : page);

/** `home` is the address of the host's first page. Others may need another one, or have none. */
export function sharedHome({ shared: { site, origin } }, home) {
  return site || (origin && home ? origin + new URL(home).pathname : home);
}

export function sharedLink(status, home, more = "") {
  const query = [status.shared.link, more].filter(Boolean).join("&");
  return `${sharedHome(status, home)}${pathOf(status.page)}${query && `?${query}`}`;
}

export function embedCode(status, home) {
  return html("iframe", {
    src: sharedLink(status, home, "embed=true"),
    title: status.question,
    width: "100%",
    height: 480,
    loading: "lazy",
    style: "border:0",
  }).outerHTML;
}

/** Why the link may not open for others. */
function cautions({ status, settings }, home) {
  const local = ["localhost", "127.0.0.1"].includes(new URL(sharedHome(status, home)).hostname);
  return [
    local && "This address works on this computer alone. Others need --share, or a site.",
    status.shared.needs,
    settings.usesPastedText && "It does not hold your pasted text. Send others that too.",
  ].filter(Boolean);
}

export function showLink(stage, home, text, picture) {
  const field = html("input", { readonly: true, value: text, "aria-label": "The link" });
  const dialog = showDialog(
    stage.root,
    { class: "link", "aria-label": "The link" },
    picture && html("img", { src: picture, alt: "The link as a QR code" }),
    html("b", {}, sharedHome(stage.status, home).replace(/\/$/, "")),
    cautions(stage, home).map((caution) => html("p", {}, caution)),
    field,
    button("Close", () => dialog.close()),
  );
  field.select();
}

export async function copyLink(stage, home, text, what) {
  try {
    await navigator.clipboard.writeText(text);
    stage.notify([`The ${what} is copied.`, ...cautions(stage, home)].join(" "));
  } catch {
    // Browsers keep the clipboard from pages that are not on https or this computer.
    showLink(stage, home, text);
  }
}
