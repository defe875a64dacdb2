#include "report/html_parts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "report/campaign.h"

namespace cldelta::report {
namespace {

bool is_keyword(std::string_view word) {
  constexpr std::string_view keywords =
      " attribute__ bool break case char const constant continue default do double else enum float "
      "for global goto half if inline int kernel local long private restrict return short size_t "
      "sizeof static struct switch typedef uchar uint ulong union unsigned ushort void volatile "
      "while ";
  if (word.starts_with("__")) word.remove_prefix(2);
  word = word.substr(0, word.find_last_not_of("0123456789") + 1);
  return keywords.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

/// The length of the token that the text opens with, and its class; no class for a plain one.
std::pair<std::size_t, std::string_view> first_token(std::string_view text) {
  const auto through = [&](std::string_view end, std::size_t from) {
    const std::size_t at = text.find(end, from);
    return at == std::string_view::npos ? text.size() : at + end.size();
  };
  if (text.starts_with("/*")) return {through("*/", 2), "comment"};
  if (text.starts_with("//") || text[0] == '#') return {through("\n", 1), "comment"};
  if (text[0] == '"') return {through("\"", 1), "number"};
  const bool is_number = std::isdigit(static_cast<unsigned char>(text[0]));
  const std::size_t length =
      std::find_if_not(
          text.begin(), text.end(),
          [&](unsigned char c) { return std::isalnum(c) || c == '_' || (is_number && c == '.'); }) -
      text.begin();
  if (length == 0) return {1, ""};
  return {length, is_number ? "number" : is_keyword(text.substr(0, length)) ? "keyword" : ""};
}

/// The least of 2, 4, 10, 20, 40... that is not below the value; each has a whole half.
double round_top(double value) {
  for (double power = 1;; power *= 10)
    for (const double step : {2, 4, 10})
      if (step * power >= value) return step * power;
}

}  // namespace

std::string html_text(std::string_view text) {
  std::string html;
  for (const char c : text) {
    switch (c) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '"': html += "&quot;"; break;
      default: html += c;
    }
  }
  return html;
}

std::string highlighted(std::string_view source) {
  std::string html;
  while (!source.empty()) {
    const auto [length, kind] = first_token(source);
    const std::string token = html_text(source.substr(0, length));
    html += kind.empty() ? token : fmt::format("<span class=\"{}\">{}</span>", kind, token);
    source.remove_prefix(length);
  }
  return html;
}

std::string step_plot(std::string_view title, const std::vector<std::pair<double, double>>& points,
                      double end) {
  constexpr double left = 50, width = 430, bottom = 150, height = 140;
  double top = 0;
  for (const auto& [time, value] : points) top = std::max(top, value);
  top = round_top(top);
  end = std::max(end, 1.0);

  std::string svg;
  for (const double part : {0.0, 0.5, 1.0})
    svg += fmt::format(
        R"(<path class="grid" d="M{0} {1}h{2}"/><text x="{3}" y="{4}" text-anchor="end">{5}</text>)"
        R"(<text x="{6}" y="{7}" text-anchor="middle">{8}</text>)",
        left, bottom - part * height, width, left - 6, bottom - part * height + 4, part * top,
        left + part * width, bottom + 18, duration_text(part * end));
  std::string path;
  for (const auto& [time, value] : points)
    path += fmt::format("{}{:.1f}{}{:.1f}", path.empty() ? "M" : "H", left + time / end * width,
                        path.empty() ? " " : "V", bottom - value / top * height);
  if (!path.empty()) svg += fmt::format(R"(<path class="line" d="{}H{}"/>)", path, left + width);
  return fmt::format(
      R"(<figure><figcaption>{0}</figcaption><svg viewBox="0 0 510 175" role="img" aria-label="{0}">{1}</svg></figure>)",
      html_text(title), svg);
}

std::string_view page_style() {
  return R"css(
:root { color-scheme: light dark; --ink: #1c2128; --dim: #59636e; --paper: #fff; --shade: #f4f6f8;
  --rule: #d5dbe1; --accent: #0b62c4; --bad: #b3261e; --keyword: #7a34b5; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e3e8ee; --dim: #98a2ad; --paper: #12161b; --shade: #1c222a; --rule: #333c46;
    --accent: #6db1ff; --bad: #ff8a80; --keyword: #cfa3ff; } }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { margin-top: 2.2rem; } h3 { font-size: 1em; margin: 1rem 0 .3rem; }
a { color: var(--accent); } .dim, .comment, figcaption { color: var(--dim); }
.keyword { color: var(--keyword); } .number { color: var(--accent); } .bad { color: var(--bad); }
pre { background: var(--shade); padding: .7rem; margin: .3rem 0; overflow: auto; max-height: 32rem;
  font-size: 13px; border-radius: 4px; }
.wide { overflow-x: auto; } table { border-collapse: collapse; }
th, td { text-align: left; padding: .3rem .7rem; border-bottom: 1px solid var(--rule); }
.n { text-align: right; font-variant-numeric: tabular-nums; }
input, select, button { font: inherit; } input, select { padding: .25rem .4rem; }
.row { display: grid; grid-template-columns: minmax(0, 1fr) 8rem 7.5rem 4.5rem 4rem 4.5rem; gap: .7rem;
  padding: .4rem .3rem; overflow-wrap: anywhere; }
.row button { border: 0; background: none; color: inherit; font-weight: 600; padding: 0;
  text-align: left; cursor: pointer; } .row button.n { text-align: right; }
button[data-order="1"]::after { content: " \25b2"; } button[data-order="-1"]::after { content: " \25bc"; }
details { border-top: 1px solid var(--rule); } details > div { padding: 0 1.3rem 1rem; }
summary { cursor: pointer; } summary:hover { background: var(--shade); }
summary > :first-child::before { content: "\25b8\a0"; } [open] > summary > :first-child::before { content: "\25be\a0"; }
@media (max-width: 44rem) { .row { grid-template-columns: repeat(3, 1fr); }
  .row > :first-child { grid-column: 1 / -1; } .row .n, .row button.n { text-align: left; } }
.plots { display: flex; flex-wrap: wrap; gap: 1rem; } figure { flex: 1 1 20rem; margin: 0; }
svg text { fill: var(--dim); font-size: 11px; } .grid { stroke: var(--rule); }
.line { fill: none; stroke: var(--accent); stroke-width: 2; }
.bars { columns: 16rem; column-gap: 2rem; }
.bar { display: flex; justify-content: space-between; gap: 1rem; padding: 0 .3rem; margin-bottom: 2px;
  background: linear-gradient(to right, var(--rule) var(--share), var(--shade) var(--share)); }
)css";
}

std::string_view page_script() {
  return R"js(
const list = document.getElementById("findings");
const findings = [...list.children];
const controls = ["search", "device", "verdict"].map(id => document.getElementById(id));
function filter() {
  const [text, device, verdict] = controls.map(control => control.value);
  for (const finding of findings) {
    const cells = finding.firstChild.children;
    finding.hidden = (device && cells[1].textContent != device) ||
        (verdict && cells[2].textContent != verdict) ||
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
)js";
}

}  // namespace cldelta::report
