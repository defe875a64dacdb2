#include "frontend/known_macros.h"

#include <algorithm>

namespace cldelta::frontend {

KnownMacros::KnownMacros(const std::vector<std::string>& given) {
  for (const std::string& macro : given) definitions_[macro][{}] = {};
}

void KnownMacros::define(const std::string& macro, const WrittenAt& place, std::string file_name) {
  std::map<WrittenAt, Definition>& known = definitions_[macro];
  known.try_emplace(place, Definition{known.size() + 1, std::move(file_name)});
  branches_.back().defined.insert(macro);
}

void KnownMacros::open_conditional(std::string unless, bool guards_file) {
  branches_.push_back({std::move(unless), guards_file});
}

void KnownMacros::close_conditional() {
  Branch branch = std::move(branches_.back());
  branches_.pop_back();
  if (!branch.defined.contains(branch.unless)) return;
  branches_.back().defined.insert(branch.unless);
  if (branch.guards_file) defined_with_guard_[branch.unless] = std::move(branch.defined);
  // If nothing else defines a file's guard, the file has been read by now, here or earlier.
  const auto file = defined_with_guard_.find(branch.unless);
  if (file != defined_with_guard_.end() && definitions_[branch.unless].size() == 1 &&
      !is_specified_macro(branch.unless))
    branches_.back().defined.insert(file->second.begin(), file->second.end());
}

bool KnownMacros::is_surely_defined(const std::string& macro) const {
  return !ever_undefined_.contains(macro) &&
         std::any_of(branches_.begin(), branches_.end(),
                     [&](const Branch& branch) { return branch.defined.contains(macro); });
}

}  // namespace cldelta::frontend
