#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "case/case.h"
#include "generator/inputs/rules.h"
#include "lang/builtins.h"
#include "lang/parameter_uses.h"
#include "reference/reference.h"

namespace cldelta::generator {

/// A user's case whose source is kept, and whose launch stands for those that their program gives.
struct KeptCase {
  cases::Case test;
  std::vector<std::uint32_t> guessed_arguments;  ///< Their data says nothing of the program's.
  bool has_guessed_fault = false;
};

/// Such a case, with all that decides how it is varied.
struct Subject {
  /// `run` is the reference's, of the case as it is.
  Subject(KeptCase given, InputRules input_rules, const reference::Run& run);

  KeptCase kept;
  InputRules rules;
  lang::KernelFlow flow;
  std::vector<lang::ParameterUse> uses;
  std::vector<reference::Usage> usage;  ///< By parameter. After a fault, each counts as read.

  const cases::Step& launch() const { return kept.test.launch(); }
  std::uint32_t parameters() const { return static_cast<std::uint32_t>(uses.size()); }
  const lang::Type& type(std::uint32_t index) const { return flow.kernel().child(index).type; }
  const std::string& name(std::uint32_t index) const {
    return lang::name_of(flow.kernel().child(index));
  }
  /// Whether other arguments may have to suit it: it says where the kernel reads, or how much.
  bool is_structural(std::uint32_t index) const;
  /// Whether it is a buffer of such values, which may have to be sorted or distinct. Floats and
  /// bytes that reach an address are more likely samples that are put in bins.
  bool holds_indices(std::uint32_t index) const;
  bool calls(lang::Operation operation) const;
  /// Whether the kernel's results can depend on its local size.
  bool sees_groups() const;
};

}  // namespace cldelta::generator
