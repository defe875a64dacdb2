#include "report/html_parts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "report/campaign.h"

namespace cldelta::report {
namespace {

constexpr std::pair<std::string_view, std::string_view> page_files[] = {
#include "page.inc"
};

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

std::string html_prose(std::string_view text) {
  const std::size_t open = text.find('`'), close = text.find('`', open + 1);
  if (close == text.npos) return html_text(text);
  return html_text(text.substr(0, open)) + "<code>" +
         html_text(text.substr(open + 1, close - open - 1)) + "</code>" +
         html_prose(text.substr(close + 1));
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

std::string_view page_style() { return page_files[0].second; }
std::string_view page_script() { return page_files[1].second; }

}  // namespace cldelta::report
