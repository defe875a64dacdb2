#pragma once

#include <optional>
#include <vector>

#include "case/case.h"
#include "reducer/editing/syntax.h"
#include "reducer/editing/tokens.h"
#include "reference/judge.h"

namespace cldelta::reducer {

/// The case with the text that devices get, and without [expect], which any edit would outdate.
cases::Case with_own_source(cases::Case test);

/// The case that the passes look at, with what is known about it.
class Subject {
 public:
  /// The case must have its source, and outlive this. Runs the reference for a trace.
  Subject(const cases::Case& test, reference::Settings settings,
          std::optional<reference::Difference> wrong = std::nullopt);

  const cases::Case& test;
  const lang::Target target;
  const Syntax syntax;
  const std::vector<Token> tokens;
  const Node* const kernel;                          ///< Null if none is launched.
  const std::optional<reference::Difference> wrong;  ///< The first wrong value, if any is.
  const reference::Run run;
  mutable lang::Builder builder;

  /// False where the reference could not run the kernel, so that the trace says nothing.
  bool is_traced() const { return !run.trace.observations.empty(); }
  /// How often a statement was reached, or an expression evaluated.
  std::uint64_t count(const Node& node) const;
  /// The store of the first wrong value, or the operation at fault; else null.
  const Node* culprit() const;
  /// The work-item in which that happened.
  std::optional<reference::GlobalId> culprit_item() const;
  /// What an expression did: in that work-item if it ran there, else in all. Null if it never ran.
  const reference::Observation* sample(const Node& expression) const;

  /// The scalar and vector expressions that are not literals yet, each as the node whose type is
  /// the one that its text has.
  Sites values() const;
  /// A literal to stand for such an expression.
  NodePtr literal_for(const Node& expression, const reference::Bits& bits) const;
  /// Those of size.h that are worth trying for a literal or an input.
  std::vector<std::uint64_t> plainer_values(lang::Scalar scalar, std::uint64_t bits) const;
  /// The parameters of the kernel; none if there is none.
  std::span<const NodePtr> kernel_parameters() const;
  bool is_in_kernel(const Node& node) const { return &syntax.declaration_around(node) == kernel; }

 private:
  reference::Trace culprit_trace_;
};

}  // namespace cldelta::reducer
