// The themes on offer: the built-in ones, and any sheet that the file names.

import { loadTheme } from "../../web/theme.js";
import { store } from "./store.js";

export const themes = new Map();
export const currentTheme = () => themes.get(store.draft.theme);

export async function addThemes(byName) {
  for (const [name, json] of Object.entries(byName)) themes.set(name, await loadTheme(json));
}
