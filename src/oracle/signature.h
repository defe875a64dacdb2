#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

#include "launch/outcome.h"

namespace cldelta::oracle {

/// What stays the same while a failure is reduced, and differs between bugs: a crash's assertion or
/// top frames, a build log's first error, an error code, a kind of fault. Names, places, numbers
/// and types are taken out. It is for telling failures apart, and says nothing of who is at fault.
class Signature {
 public:
  /// Of a result that has none.
  Signature() = default;
  explicit Signature(std::string_view text) : text_(text) {}

  /// As reports show it, and as findings and a corpus's status store it.
  const std::string& text() const { return text_; }
  bool empty() const { return text_.empty(); }

  /// Whether it is a check of the driver's own that failed, which one bug is likely to be behind.
  bool names_a_check() const;
  /// Whether it is that or any other message of the driver's, and not only where or how it died.
  bool is_a_message() const;

  auto operator<=>(const Signature&) const = default;

 private:
  std::string text_;
};

// `names` are the program's own functions, which drivers print without quotes.

/// From the log's first error.
Signature log_signature(std::string_view log, const std::vector<std::string>& names = {});

/// The same error for a reader: with its names and numbers, and without its place.
std::string objection_in(std::string_view log);

/// From the driver's last words, or else the top frames that are its own.
Signature crash_signature(const launch::Outcome& outcome,
                          const std::vector<std::string>& names = {});

}  // namespace cldelta::oracle
