#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "frontend/include_search.h"

namespace cldelta::frontend {

/// What holds of macros at one point of a source on every device, whichever way its conditionals
/// go. It is told the directives in order, those of skipped branches too.
class KnownMacros {
 public:
  /// `given` are defined before the source starts.
  explicit KnownMacros(const std::vector<std::string>& given);

  /// `file_name` is the macro's whole body, if that is a name in quotes or angle brackets.
  void define(const std::string& macro, const WrittenAt& place, std::string file_name = "");
  void undefine(const std::string& macro) { ever_undefined_.insert(macro); }

  /// `unless` is the macro of an #ifndef. `guards_file` if the branch is all of its file.
  void open_conditional(std::string unless = "", bool guards_file = false);
  void next_branch() { branches_.back() = {}; }
  void close_conditional();
  std::size_t depth() const { return branches_.size(); }

  bool is_surely_defined(const std::string& macro) const;

  struct Definition {
    std::size_t number = 0;  ///< From 1 for each macro; 0 for one that is given.
    std::string file_name;
  };
  /// All so far, any of which may be in force.
  const std::map<WrittenAt, Definition>& definitions_of(const std::string& macro) {
    return definitions_[macro];
  }

 private:
  struct Branch {
    std::string unless;
    bool guards_file = false;
    std::set<std::string> defined;
  };
  std::vector<Branch> branches_{1};
  std::set<std::string> ever_undefined_;
  std::map<std::string, std::set<std::string>> defined_with_guard_;
  std::map<std::string, std::map<WrittenAt, Definition>> definitions_;
};

}  // namespace cldelta::frontend
