#pragma once

#include <unordered_map>
#include <vector>

#include "reference/code/storage.h"

namespace cldelta::reference {

/// The scopes that are open at one point of a function. It emits the start and the end of each
/// private object's life, however control enters or leaves a scope.
class Scopes {
 public:
  /// How long an object without a name lives.
  enum class Lifetime : std::uint8_t {
    block,      ///< A compound literal.
    statement,  ///< A struct that a call returned.
    unchecked,  ///< One that the program cannot point to.
  };

  /// With `checks_restrict_parameters` false, the function's own restrict promises are trusted.
  Scopes(const lang::NodeIndex& index, const Sizes& sizes, Emitter& emitter, Storage& storage,
         const Analysis& analysis, bool checks_restrict_parameters)
      : index_(index),
        sizes_(sizes),
        emitter_(emitter),
        storage_(storage),
        analysis_(analysis),
        checks_restrict_parameters_(checks_restrict_parameters) {}

  /// For a Block, a loop or a Function.
  void open(const lang::Node& node);
  void close();
  /// 0 at file scope.
  std::size_t depth() const { return scopes_.size(); }

  /// Returns what end_statement needs.
  std::size_t begin_statement() const { return statement_objects_.size(); }
  void end_statement(std::size_t begun, const lang::Node& statement);

  Place place_of(const lang::Node& variable) { return storage_.place_of(variable, analysis_); }
  Place temporary_object(const lang::Node& node, const lang::Type& type,
                         Lifetime lifetime = Lifetime::unchecked);
  /// Whether the variable is a restrict pointer whose promise is checked until its scope ends.
  bool is_checked_restrict(const lang::Node& variable) const;

  /// For a jump that leaves all but the `depth` outermost scopes.
  void leave_all_but(std::size_t depth);
  /// To a label or a case, which may lie in scopes that are not open.
  void jump_to(const lang::Node& label, const lang::Node& from);
  Label label_of(const lang::Node& label);

 private:
  /// The variables that come to life together.
  struct Scope {
    const lang::Node* node = nullptr;
    std::vector<const lang::Node*> variables;
    std::vector<std::uint32_t> literals;  ///< The objects of its compound literals so far.
  };

  static Scope scope_of(const lang::Node& node);
  void begin_lives(const Scope& scope);
  void end_lives(const Scope& scope);

  const lang::NodeIndex& index_;
  const Sizes& sizes_;
  Emitter& emitter_;
  Storage& storage_;
  const Analysis& analysis_;
  bool checks_restrict_parameters_;
  std::vector<Scope> scopes_;
  std::vector<std::uint32_t> statement_objects_;
  std::unordered_map<lang::NodeId, Label> labels_;
};

}  // namespace cldelta::reference
