// The stage's style sheets, in order. Hosts with no web server read this list too.

export const STYLES = [
  "stage/stage.css",
  "stage/plots.css",
  "stage/readings.css",
  "stage/slider.css",
  "stage/layout.css",
  "stage/settings.css",
  "stage/derivation.css",
  "stage/embed.css",
  "glossary/glossary.css",
  "practice/practice.css",
];
