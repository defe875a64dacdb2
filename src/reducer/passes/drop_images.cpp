#include <algorithm>

#include "lang/builtin_calls.h"
#include "reducer/editing/images.h"
#include "reducer/editing/rewrite.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// Every use of the image becomes the value that it gave. With `hides`, a colour becomes an
/// argument.
std::optional<Move> read_image_dropped(const Subject& subject, const Node& image, bool hides) {
  Move move;
  Sites calls = accesses_of(subject, image);
  for (const Node* use : subject.syntax.uses(image.id))
    if (const Node* user = subject.syntax.user_of(*use);
        user->is<lang::BuiltinCall>() && !std::ranges::count(calls, user))
      calls.push_back(user);
  for (const Node* call : calls) {
    if (!call->type.is_numeric()) return std::nullopt;
    const reference::Observation* seen = subject.sample(*call);
    const reference::Bits bits = seen ? seen->first : reference::Bits(call->type.lanes);
    NodePtr value =
        subject.builder.literal(lang::numeric_type(call->type.scalar, call->type.lanes), bits);
    if (hides && lang::is_call_of(*call, lang::Operation::read_image) &&
        subject.is_in_kernel(*call) && call->type.scalar != lang::Scalar::f16) {
      auto [input, use] = new_input(subject, call->type, bits);
      move.inputs.push_back(std::move(input));
      value = std::move(use);
    }
    move.edits.push_back(lang::replace(*call, std::move(value)));
  }
  if (move.edits.empty() || (hides && move.inputs.empty())) return std::nullopt;
  return move;
}

/// Every write stores its colour to a new buffer, where there is only one work-item.
std::optional<Move> written_image_dropped(const Subject& subject, const Node& image) {
  const Sites writes = accesses_of(subject, image);
  if (writes.empty() || launch::work_items(subject.test.launch()) > 1) return std::nullopt;
  const Type& color = writes.front()->children.back()->type;
  const Type element = lang::numeric_type(color.scalar, color.lanes);
  const Input input = new_buffer(subject, lang::in_space(element, lang::AddressSpace::global));

  Move move{.inputs = {input}, .worth = 2};
  for (const Node* write : writes) {
    if (!subject.is_in_kernel(*write)) return std::nullopt;
    move.edits.push_back(lang::replace(
        *write,
        lang::make_node(write->id, lang::Assign{}, element,
                        {first_element(subject, *input.parameter), write->children.back()})));
  }
  return move;
}

}  // namespace

/// Puts values in the place of an image that is read, and a buffer in the place of one that is
/// written.
Moves drop_images(const Subject& subject) {
  Moves moves;
  const auto offer = [&](std::optional<Move> move) {
    if (move) moves.push_back(std::move(*move));
  };
  for (const std::uint32_t at : image_arguments(subject)) {
    const Node& image = subject.kernel->child(at);
    if (image.type.image_access == lang::ImageAccess::write_only)
      offer(written_image_dropped(subject, image));
    else
      for (const bool hides : {false, true}) offer(read_image_dropped(subject, image, hides));
  }
  return moves;
}

}  // namespace cldelta::reducer
