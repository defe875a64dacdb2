#include "reducer/editing/half.h"
#include "reducer/pass.h"

namespace cldelta::reducer {

/// Makes every `half` a `float`, so that the case needs no extension.
Moves widen_half(const Subject& subject) {
  std::optional<Move> move = with_float_for_half(subject);
  return move ? Moves{std::move(*move)} : Moves();
}

}  // namespace cldelta::reducer
