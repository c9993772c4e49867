// The audit report's only script. It is put into the page as it is, so it imports nothing.

const field = (id: string): HTMLInputElement | null => document.querySelector(`#${id}`);
const findings = [...document.querySelectorAll<HTMLElement>("#findings > li")];

function filter(): void {
  const [words = "", reason, outcome] = ["search", "reason", "outcome"].map((id) => field(id)?.value);
  const sought = words.toLowerCase().split(/\s+/);
  for (const finding of findings) {
    const text = finding.textContent?.toLowerCase() ?? "";
    finding.hidden = !(
      (!reason || finding.dataset.reasons?.split(" ").includes(reason)) &&
      (!outcome || finding.classList.contains(outcome)) &&
      sought.every((word) => text.includes(word))
    );
  }
  const shown = field("shown");
  if (shown) shown.value = `${findings.filter(({ hidden }) => !hidden).length} of ${findings.length} shown`;
}

/** Not every browser unfolds a conversation when a link leads into it. */
function reveal(hash: string): void {
  const target = document.getElementById(hash.slice(1));
  target?.closest("details")?.setAttribute("open", "");
  target?.scrollIntoView();
}

document.addEventListener("input", filter);
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) reveal(target.hash);
});
filter();
reveal(location.hash);

export {};
