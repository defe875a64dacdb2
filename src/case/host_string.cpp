#include "case/host_string.h"

#include <algorithm>
#include <cctype>

namespace cldelta::cases {
namespace {

class HostStringReader {
 public:
  explicit HostStringReader(std::string_view text) : rest_(text) {}

  std::optional<std::string> read() {
    skip("");
    if (!take_declaration()) return std::nullopt;
    bool has_kernel = false;
    for (skip(""); rest_.starts_with('"') || rest_.starts_with("'''") || is_raw(); skip(",")) {
      const std::size_t start = code_.size();
      if (!take_literal()) return std::nullopt;
      has_kernel |= code_.find("kernel", start) != code_.npos;
    }
    skip(closing_marks);
    return has_kernel && rest_.empty() ? std::optional(code_) : std::nullopt;
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    lines_read_ += std::count(taken.begin(), taken.end(), '\n');
    return taken;
  }

  void put(std::string_view text) {
    code_ += text;
    lines_put_ += std::count(text.begin(), text.end(), '\n');
  }

  bool is_at_line_start() const {
    return code_.empty() || (code_.ends_with('\n') && !code_.ends_with("\\\n"));
  }

  void catch_up() {
    while (is_at_line_start() && lines_put_ < lines_read_) put("\n");
  }

  /// Blanks, line splices, comments and the given punctuation.
  void skip(std::string_view punctuation) {
    while (!rest_.empty()) {
      const bool is_block = rest_.starts_with("/*");
      if (is_block || rest_.starts_with("//")) {
        catch_up();
        const std::size_t end = is_block ? rest_.find("*/", 2) : rest_.find('\n');
        const std::string_view comment = take(end == rest_.npos ? end : end + (is_block ? 2 : 0));
        // One between two literals could land inside a token or a comment of the kernel.
        if (has_started_ && punctuation != closing_marks && has_literal_ahead()) continue;
        put(comment);
        put("\n");
      } else if (std::isspace(static_cast<unsigned char>(rest_[0])) || rest_.starts_with("\\\n") ||
                 punctuation.find(rest_[0]) != punctuation.npos) {
        take(1);
      } else {
        return;
      }
    }
  }

  bool has_literal_ahead() const { return rest_.find('"') != npos; }
  bool is_raw() const { return rest_.starts_with("R\"") || rest_.starts_with("r\"\"\""); }

  /// All before the first literal: `const char *source =`, `#define SOURCE` or nothing.
  bool take_declaration() {
    std::size_t length = rest_.find_first_of("\"'");
    if (length == rest_.npos) return false;
    if (length > 0 && (rest_[length - 1] == 'R' || rest_[length - 1] == 'r')) --length;
    std::string_view declaration = take(length);
    if (declaration.starts_with("#define")) declaration.remove_prefix(1);
    return declaration.find("constant") == declaration.npos &&
           std::all_of(declaration.begin(), declaration.end(), [](unsigned char c) {
             return std::isalnum(c) || std::string_view(" \t\n\\_:*&[]<>=({").find(c) != npos;
           });
  }

  bool take_literal() {
    catch_up();
    has_started_ = true;
    if (is_raw()) {
      const bool is_python = take(2) == "r\"";
      const std::size_t bracket = is_python ? 1 : rest_.find('(');
      if (bracket == npos) return false;
      const std::string closing =
          is_python ? "\"\"\"" : ')' + std::string(rest_.substr(0, bracket)) + '"';
      take(bracket + 1);
      const std::size_t end = rest_.find(closing);
      if (end == npos) return false;
      put(take(end));
      take(closing.size());
      return true;
    }
    const bool is_long = rest_.starts_with("\"\"\"") || rest_.starts_with("'''");
    const std::string_view quote = take(is_long ? 3 : 1);
    while (!rest_.starts_with(quote)) {
      if (rest_.empty() || (rest_[0] == '\n' && !is_long)) return false;
      if (rest_[0] != '\\')
        put(take(1));
      else if (!take_escape())
        return false;
    }
    take(quote.size());
    return true;
  }

  bool take_escape() {
    constexpr std::string_view written = "nt\"'\\?", meant = "\n\t\"'\\?";
    const char escaped = take(2).back();
    if (const std::size_t at = written.find(escaped); at != npos) {
      put(meant.substr(at, 1));
      return true;
    }
    if (escaped == '\n') catch_up();
    return escaped == '\n' || escaped == 'r' || (escaped == '0' && rest_.starts_with('"'));
  }

  static constexpr std::string_view closing_marks = ";)}";
  static constexpr std::size_t npos = std::string_view::npos;
  std::string_view rest_;
  std::string code_;
  std::size_t lines_read_ = 0;
  std::size_t lines_put_ = 0;
  bool has_started_ = false;
};

}  // namespace

std::optional<std::string> kernel_in_host_string(std::string_view text) {
  return HostStringReader(text).read();
}

}  // namespace cldelta::cases
