// Light or dark: as the device is set, until somebody chooses.

import { recall, remember } from "./storage.js";

const light = matchMedia("(prefers-color-scheme: light)");
const root = document.documentElement;

function apply() {
  root.dataset.theme = recall("theme") ?? (light.matches ? "light" : "dark");
}

export function switchTheme() {
  remember("theme", root.dataset.theme === "light" ? "dark" : "light");
  apply();
}

light.addEventListener("change", apply);
apply();
