#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lang/build_options.h"
#include "lang/builder.h"
#include "lang/edit.h"
#include "lang/layout.h"
#include "simulated/plan.h"

namespace cldelta::simulated {

class Planter;

/// `plant` is shown each statement and expression of each function. It goes by what the code does,
/// never by a name that the kernel chose.
struct Fault {
  std::string_view name;
  std::string_view summary;
  void (*plant)(Planter&, const lang::Node&);
};

std::vector<Fault> seed_faults();
std::vector<Fault> simple_faults();
std::vector<Fault> varied_faults();

/// One program, and what the faults do to it.
class Planter {
 public:
  Planter(const lang::Program& program, const Source& source);

  Plan plant(const std::vector<Fault>& faults);

  void edit(lang::Edit edit) { edits_.push_back(std::move(edit)); }
  /// A call of a new function of numbers `a`, `b`, `c` that returns `formula`. There, T is the
  /// result's type.
  lang::NodePtr formula(const lang::Type& result, lang::Nodes operands, std::string_view formula);
  /// Replaces an operator or builtin by a formula of its operands, in which F is that builtin.
  void miscompute(const lang::Node& node, std::string_view formula);
  /// A call of a function that `definition` defines.
  lang::NodePtr support_call(const std::string& name, const std::string& definition,
                             const lang::Type& result, lang::Nodes arguments);
  void in_build(Mishap mishap, std::string message = {});
  /// For every kernel that can reach the node.
  void at_launch(const lang::Node& node, Mishap mishap, std::string message = {});
  /// Makes an atomic builtin note its address: see Plan::logs_atomics.
  void log_atomic(const lang::Node& call);

  /// How many loops of its function hold the node.
  unsigned loop_depth(const lang::Node& node) const;
  const lang::Node& function_of(const lang::Node& node) const {
    return index.declaration_around(node);
  }

  const lang::NodeIndex index;
  const lang::Layout layout;
  const lang::BuildOptions options;
  lang::Builder build;

 private:
  void visit(const lang::Node& node, const std::vector<Fault>& faults);
  bool reaches(const lang::Node& caller, const lang::Node& callee, unsigned depth = 0) const;
  lang::NodePtr log_of(const lang::Node& function);
  void pass_log_everywhere();

  const lang::Program& program_;
  Plan plan_;
  std::vector<lang::Edit> edits_;
  std::map<std::string, std::string> support_;
  std::map<lang::NodeId, lang::NodePtr> logs_;
};

/// Whether the node calls one of these builtins.
bool calls(const lang::Node& node, std::initializer_list<std::string_view> names);
bool is_binary(const lang::Node& node, lang::BinaryOp op);
/// The value of a literal, under any implicit conversions.
std::optional<std::uint64_t> literal_value(const lang::Node& node);
/// A compiler's error message for the node's line.
std::string error_at(const lang::Node& node, std::string_view text);

}  // namespace cldelta::simulated
