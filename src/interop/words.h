#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/type.h"

namespace cldelta::interop {

/// Blank-separated words from one place of a file, read in order. Each failure throws, naming it.
class Words {
 public:
  Words(std::string_view text, std::string file, std::uint32_t first_line);

  bool at_end() const { return next_ == words_.size(); }
  /// Empty at the end.
  std::string_view peek() const;
  /// `what` names what must come: "a kernel's name".
  std::string take(std::string_view what);
  /// Takes the next word if it is this one, in any letter case.
  bool take_if(std::string_view word);
  void expect(std::string_view word);
  std::uint64_t take_number(std::string_view what);
  void expect_end();
  /// At the line of the word that was taken last.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  struct Word {
    std::string text;
    std::uint32_t line = 0;
  };
  std::vector<Word> words_;
  std::size_t next_ = 0;
  std::string file_;
  std::uint32_t first_line_;
};

/// Whether the path ends in that extension, in any letter case.
bool has_extension(std::string_view path, std::string_view extension);

std::string_view trimmed(std::string_view text);
std::vector<std::string_view> lines_of(std::string_view text);

/// "uint", "float4": a scalar or vector type other than bool.
std::optional<lang::Type> numeric_type_named(std::string_view name);

}  // namespace cldelta::interop
