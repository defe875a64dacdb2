#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "generator/generator.h"
#include "generator/knowledge.h"
#include "generator/palette.h"
#include "generator/term.h"
#include "lang/edit.h"
#include "lang/layout.h"

namespace cldelta::generator {

/// A place between the statements of a Block.
struct Site {
  const Node* block = nullptr;
  std::size_t position = 0;
};

/// One mutation's work on a case. The tree stays as it was until `finish`.
class Draft {
 public:
  Draft(const cases::Case& test, Knowledge known, const Pool& seeds, const Dialect& language,
        const Palette& subset, Random& source);

  const cases::Case& original;
  const lang::NodeIndex index;
  const Node& kernel;
  const Pool& pool;
  const Dialect& dialect;
  const Palette& palette;
  Random& random;
  lang::Builder build;
  Knowledge knowledge;
  launch::Launch launch;
  std::string options;
  NodeId last_read{};  ///< The variable or parameter of the latest leaf that was grown.

  /// Whether the options let a compiler reorder float operations, or take all values for finite.
  bool relaxes_math() const { return relaxes_math_; }
  /// Whether a device may leave sums of this type unrounded, so that only whole ones are exact.
  bool rounds_loosely(Scalar scalar) const {
    return scalar == Scalar::f16 || (relaxes_math_ && lang::is_float(scalar));
  }
  /// Whether the floats that the program has must keep their values; see `has_unbounded_results`.
  bool keeps_floats() const;
  /// The bound for new data and literals, which under relaxed math must be finite.
  Bound drawable(Bound bound) const;
  /// Adds a build option after those that there are.
  void add_option(std::string_view option);

  Term term(NodePtr expression) { return {&build, std::move(expression)}; }
  /// A reference to a Variable or a Parameter.
  Term use(const NodePtr& declaration) { return term(build.reference(*declaration)); }
  Term number(std::uint64_t value);
  /// A name that the program does not have yet: "v" gives "v3".
  std::string name(std::string_view stem);

  void replace(const Node& target, NodePtr replacement);
  void edit(lang::Edit change) { edits_.push_back(std::move(change)); }
  void insert(const Site& site, Nodes statements);
  /// Adds a declaration at file scope, before the function that `work_in` named, or the kernel.
  NodePtr declare(NodePtr declaration);
  void work_in(const Node& function) { function_ = &function; }
  /// The file-scope declarations that come before that function, new ones included.
  Nodes visible_declarations() const;
  /// Adds a declaration at the start of the kernel's body.
  NodePtr declare_in_kernel(NodePtr variable);
  NodePtr add_parameter(std::string_view stem, const Type& type, launch::Argument argument);
  /// Adds a Parameter that was made elsewhere, under a name of its own.
  void adopt_parameter(const Node& parameter, launch::Argument argument);
  /// The variables of the kernel's outermost block, new ones included.
  Nodes kernel_variables() const;
  /// The kernel's parameters, new ones included.
  const Nodes& parameters() const { return parameters_; }
  /// Adds the pragma that enables an extension, unless the program opens with it.
  void enable(std::string_view extension);

  /// Of the program's types, new ones included.
  lang::Layout layout() const;

  /// The mutated case. A parameter that an edit removed takes its argument with it.
  cases::Case finish();

 private:
  NodePtr with_insertions(const NodePtr& node) const;

  bool relaxes_math_ = false;
  mutable std::optional<bool> keeps_floats_;  ///< Found when it is first asked for.
  const Node* function_;
  std::unordered_set<std::string> names_;
  std::vector<lang::Edit> edits_;
  std::vector<std::pair<Site, Nodes>> insertions_;
  Nodes pragmas_;
  Nodes declarations_;
  Nodes prologue_;
  Nodes parameters_;
};

}  // namespace cldelta::generator
