// How a stage fills its room: the arrangement, the theme, and whether the settings are open.

import { button } from "../common/dom.js";
import { Theme } from "../plot/theme.js";
import { layoutFor } from "./size.js";

export class Layout {
  constructor(stage) {
    this.stage = stage;
    this.settingsOpen = {}; // by mode, where the visitor has said
    this.settingsButton = button("Settings", () => this.toggleSettings(), { title: "S" });
  }

  /** The settings start open where there is room for them, and no audience. */
  get mode() {
    if (this.stage.status.present) return "presenting";
    return this.isWide ? "wide" : "small";
  }

  get showsSettings() {
    return this.settingsOpen[this.mode] ?? this.mode === "wide";
  }

  toggleSettings() {
    const { stage } = this;
    if (stage.recorded) return;
    this.settingsOpen[this.mode] = !this.showsSettings;
    stage.paint();
    if (!this.showsSettings) return;
    // As much of the plot as there is room for stays in view with them.
    const beside = stage.root.classList.contains("settings-beside");
    const parts = beside ? [stage.heading.question] : [stage.main.root, stage.settings.root];
    for (const part of parts) part.scrollIntoView({ block: "nearest" });
  }

  setTheme(name) {
    this.chosenTheme = name;
    this.applyTheme(name);
  }

  followSystemTheme() {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const follow = () => this.chosenTheme || this.applyTheme(dark.matches ? "dark" : "light");
    dark.addEventListener("change", follow, { signal: this.stage.signal });
    follow();
  }

  applyTheme(name) {
    this.stage.root.dataset.theme = name;
    this.stage.paintSoon();
  }

  /** Chooses the layout and the theme's sizes for the room that there is now. */
  fit() {
    const { root, element, status, embed, settings, size: fixed } = this.stage;
    // A container may grow with a stage that scrolls, but never shows more than the window does.
    const room = [element.clientWidth, Math.min(element.clientHeight, 0.88 * innerHeight)];
    const fills = status.present || embed;
    const [width, height] = fixed ?? (fills ? [innerWidth, innerHeight] : room);
    const some = !embed && settings.controls.groups.length > 0;
    const { layout: usual, size, compact } = layoutFor(width, height, status.present, embed);
    this.isWide = usual === "wide";
    const withSettings = some && this.showsSettings;
    // In a small, wide space the settings stand beside the main plot, so both can be seen at once.
    const beside = withSettings && (this.isWide || width > Math.max(560, height));
    const layout = beside && !this.isWide ? "narrow" : usual;
    const key = [layout, size, width, height, status.present, root.dataset.theme].join();
    if (key !== this.fitted) {
      this.fitted = key;
      root.dataset.layout = layout;
      root.classList.toggle("presenting", status.present);
      root.classList.toggle("compact", Boolean(compact));
      root.style.cssText = `--size:${size}px;--width:${width}px;--height:${height}px`;
      this.theme = new Theme(root, status.present);
    }
    root.classList.toggle("with-settings", withSettings);
    root.classList.toggle("settings-beside", beside);
    root.classList.toggle("with-controls", status.present && this.showsSettings);
    this.settingsButton.hidden = !some;
    this.settingsButton.ariaExpanded = String(this.showsSettings);
  }
}
