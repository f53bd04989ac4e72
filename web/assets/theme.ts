// Runs before the first paint. The theme follows the system until the reader chooses the other one.
const key = "pushforward theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (system.matches ? "dark" : "light");
const root = document.documentElement;

function show(theme: string): void {
  root.dataset.theme = theme;
  document.querySelector(".theme-switch")?.setAttribute("aria-pressed", String(theme === "dark"));
}

function follow(): void {
  try {
    show(localStorage.getItem(key) ?? systemTheme());
  } catch {
    show(systemTheme()); // Storage is blocked.
  }
}

function toggle(): void {
  const theme = root.dataset.theme === "dark" ? "light" : "dark";
  show(theme);
  try {
    if (theme === systemTheme()) localStorage.removeItem(key);
    else localStorage.setItem(key, theme);
  } catch {
    // Storage is blocked, so the choice lasts for this page.
  }
}

follow();
system.addEventListener("change", follow);
addEventListener("storage", follow);
addEventListener("DOMContentLoaded", () => {
  follow();
  document.querySelector(".theme-switch")?.addEventListener("click", toggle);
});

export {};
