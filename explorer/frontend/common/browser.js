// Small jobs that the browser has no single call for.
import { html } from "./dom.js";

export const newId = () => Math.random().toString(36).slice(2, 10);

export function bytesOf(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i += 1) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** A style sheet or a classic script, by its path among the stage's files. */
export function load(name) {
  const url = new URL(`../${name}`, import.meta.url).href;
  const [tag, source] = name.endsWith(".css")
    ? ["link", { rel: "stylesheet", href: url }]
    : ["script", { src: url }];
  return new Promise((onload, onerror) => {
    document.head.append(html(tag, { ...source, onload, onerror }));
  });
}

/** The theme of the page around an element, by the colour of its text. */
export function themeOf(element) {
  const [red, green, blue] = getComputedStyle(element)
    .color.match(/[\d.]+/g)
    .map(Number);
  return red + green + blue > 384 ? "dark" : "light";
}

export function saveUrl(name, href) {
  html("a", { href, download: name }).click();
}

export function saveText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  saveUrl(name, href);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
