// The stage, with the styles and the Plotly that it needs.

import { load } from "../common/browser.js";
import { Stage } from "./stage.js";
import { STYLES } from "./styles.js";

await Promise.all([...STYLES, "plotly.min.js"].map(load));

/**
 * Draws a stage that fills `element`. Nothing shows until its first action, such as
 * `stage.act({ kind: "open", page: "svm", link: "" })`. `stage.dispose()` leaves nothing behind.
 */
export function mount(element, transport, options) {
  return new Stage(element, transport, options);
}
