// Only make dev adds this to a page. It reloads the page after a rebuild, or shows why the rebuild failed.
const failure = Object.assign(document.createElement("pre"), { className: "build-failure", role: "alert" });
const served = new URL(import.meta.url).searchParams.get("build");

async function poll(): Promise<void> {
  const build: { number: string; errors: string } = await (await fetch("/dev/build")).json();
  failure.textContent = build.errors;
  if (build.errors) document.body.append(failure);
  else if (build.number !== served) location.reload();
}

// Polling, unlike a stream for each tab, leaves the browser's few connections free. It outlasts a restart, too.
setInterval(() => poll().catch(() => {}), 400);
