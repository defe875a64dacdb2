#include "lang/builtin_calls.h"
#include "reducer/editing/images.h"
#include "reducer/pass.h"

namespace cldelta::reducer {

/// Gives samplers plainer modes, one mode at a time, and reads without a sampler.
Moves simplify_samplers(const Subject& subject) {
  Moves moves;
  for (auto& [change, move] : sampler_changes(subject)) moves.push_back(std::move(move));
  for (const Node* read : subject.syntax.all<lang::BuiltinCall>()) {
    if (!lang::is_call_of(*read, lang::Operation::read_image) || !read->child(1).type.is_sampler())
      continue;
    Move& move = moves.emplace_back(Move{.edits = {lang::remove(read->child(1))}});
    if (const Type& type = read->child(2).type; type.is_floating())
      move.edits.push_back(lang::replace(
          read->child(2),
          subject.builder.literal(lang::numeric_type(lang::Scalar::i32, type.lanes), 0)));
  }
  return moves;
}

}  // namespace cldelta::reducer
