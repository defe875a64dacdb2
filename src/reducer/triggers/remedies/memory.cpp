#include <fmt/core.h>

#include "case/arguments.h"
#include "case/images.h"
#include "reducer/editing/images.h"
#include "reducer/editing/memory_orders.h"
#include "reducer/triggers/remedy.h"

namespace cldelta::reducer {

Remedies format_remedies(const Subject& subject) {
  Remedies remedies;
  const std::uint32_t rgba = *cases::code_named(cases::channel_orders(), "rgba");
  for (const std::uint32_t at : image_arguments(subject)) {
    const launch::Image& image = *cases::image_at(subject.test, at);
    if (lang::is_depth(subject.kernel->child(at).type.image_kind)) continue;
    const std::uint32_t plain = plain_channel_type(image);
    const bool is_converted = plain != image.channel_type;
    if (!is_converted && image.channel_order == rgba) continue;
    const std::string format =
        fmt::format("{} {}", cases::name_of_code(cases::channel_orders(), image.channel_order),
                    cases::name_of_code(cases::channel_types(), image.channel_type));
    remedies.push_back({format,
                        fmt::format("with the image format `rgba {}` in place of `{}`",
                                    cases::name_of_code(cases::channel_types(), plain), format),
                        changing_image(subject, at, [=](launch::Image& changed) {
                          reformat_image(changed, rgba, plain);
                        })});
  }
  return remedies;
}

Remedies sampler_remedies(const Subject& subject) {
  Remedies remedies;
  for (auto& [change, move] : sampler_changes(subject))
    remedies.push_back({std::string(change.from),
                        fmt::format("with `{}` in place of `{}`", change.to, change.from),
                        std::move(move)});
  return remedies;
}

/// The defaults: every function takes them, and they promise no less than the others.
Remedies order_remedies(const Subject& subject) {
  Remedies remedies;
  for (const Node* literal : subject.syntax.all<lang::Literal>()) {
    const bool is_order = is_named_constant(*literal, "memory_order");
    if (!is_order && !is_named_constant(*literal, "memory_scope")) continue;
    const MemoryConstant& usual =
        is_order ? std::end(memory_orders)[-1] : std::end(memory_scopes)[-1];
    if (const std::string& name = literal->as<lang::Literal>().spelling; name != usual.name)
      remedies.push_back({name,
                          fmt::format("with `{}` in place of `{}`", usual.name, name),
                          {.edits = {replaced_by(*literal, usual)}}});
  }
  return remedies;
}

}  // namespace cldelta::reducer
