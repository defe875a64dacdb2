#pragma once

#include "generator/grow/scope.h"

namespace cldelta::generator {

/// One operation on many inputs, with each result stored as it is.
class Sweep {
 public:
  /// `lanes` is the width of the operation: the wider, the fewer elements it gets.
  Sweep(Scope& scope, unsigned lanes);

  /// Mostly an element of a new buffer; else a new argument, or a literal.
  Term operand(const Type& type, const Bound& bound, const lang::Domain& domain = {});
  /// The element of a new output.
  Term result(const Type& type);
  /// The statements, run for every element.
  Nodes finish(Nodes statements);

 private:
  Term position();

  Scope& scope_;
  std::uint64_t count_;
  NodePtr counter_;  ///< Null if each work-item has one element.
  bool has_buffer_ = false;
};

}  // namespace cldelta::generator
