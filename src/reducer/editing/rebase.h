#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "lang/layout.h"
#include "reducer/editing/syntax.h"
#include "reference/trace.h"

namespace cldelta::reducer {

/// The integers that a kernel adds to the start of a buffer: subscripts, the operands of pointer
/// arithmetic, and the offsets of vload and vstore. It follows the pointer through casts, variables
/// and calls, without regard to control flow, so the reference must check what is made of them.
class BufferOffsets {
 public:
  BufferOffsets(const lang::Program& program, const Syntax& syntax, const Node& parameter);

  /// In bytes; 0 if one was negative.
  std::uint64_t lowest_in(const reference::Trace& trace) const;

  /// Adds the edits for a buffer that starts so many bytes later. False if there can be none.
  bool lower_by(std::uint64_t bytes, lang::Builder& builder, std::vector<Edit>& edits) const;

 private:
  struct Offset {
    const Node* integer;
    std::uint64_t stride;  ///< In bytes.
  };

  void follow_variable(const Node& variable);
  void follow_value(const Node& pointer);

  const Syntax& syntax_;
  const lang::Layout layout_;
  std::set<NodeId> followed_;
  std::vector<Offset> offsets_;
};

}  // namespace cldelta::reducer
