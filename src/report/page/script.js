const list = document.getElementById("findings");
const findings = [...list.children];
const controls = ["search", "device", "verdict", "class", "finding"].map(id => document.getElementById(id));
function filter() {
  const [text, device, verdict, rank, novelty] = controls.map(control => control.value);
  for (const finding of findings) {
    const cells = finding.firstChild.children;
    finding.hidden = (device && !cells[1].textContent.split(", ").includes(device)) ||
        (verdict && cells[2].textContent != verdict) ||
        (rank && cells[3].textContent != rank) ||
        (novelty && finding.dataset.finding != novelty) ||
        !finding.textContent.toLowerCase().includes(text.toLowerCase());
  }
  document.getElementById("shown").textContent =
      `${findings.filter(finding => !finding.hidden).length} of ${findings.length} shown`;
}
for (const control of controls) control.addEventListener("input", filter);
const buttons = [...document.querySelectorAll(".row button")];
buttons.forEach((button, column) => button.addEventListener("click", () => {
  const order = button.dataset.order == "1" ? -1 : 1;
  for (const other of buttons) delete other.dataset.order;
  button.dataset.order = order;
  const cell = finding => finding.firstChild.children[column];
  findings.sort((a, b) => order * (cell(a).dataset.value
      ? cell(a).dataset.value - cell(b).dataset.value
      : cell(a).textContent.localeCompare(cell(b).textContent)));
  list.append(...findings);
}));
function reveal() {
  const finding = document.getElementById(location.hash.slice(1));
  if (!findings.includes(finding)) return;
  finding.hidden = false;
  finding.open = true;
  finding.scrollIntoView();
}
addEventListener("hashchange", reveal);
filter();
reveal();
