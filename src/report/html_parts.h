#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Pieces of report.html. Each takes plain text and returns HTML.
namespace cldelta::report {

/// Safe in an element and in a quoted attribute.
std::string html_text(std::string_view text);

/// A sentence, with what it has in backquotes as code.
std::string html_prose(std::string_view text);

/// OpenCL C with its comments, keywords, numbers and strings marked.
std::string highlighted(std::string_view source);

/// An SVG plot of a value that holds from each point's time, in seconds, to the next one's.
std::string step_plot(std::string_view title, const std::vector<std::pair<double, double>>& points,
                      double end);

/// The page's style sheet, and its script for sorting and filtering.
std::string_view page_style();
std::string_view page_script();

}  // namespace cldelta::report
