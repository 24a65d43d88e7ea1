// Light or dark, or whichever the system prefers.
const key = "sumstep-theme";

export const themes = [
  ["", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export const currentTheme = (): string => document.documentElement.dataset.theme ?? "";

/** Applies `theme`, or else the one last chosen. Where storage is forbidden, a choice lasts until the page closes. */
export function applyTheme(theme?: string): void {
  try {
    if (theme === undefined) theme = localStorage.getItem(key) ?? "";
    else localStorage.setItem(key, theme);
  } catch {
    theme ??= "";
  }
  document.documentElement.dataset.theme = theme;
}
