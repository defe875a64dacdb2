#include "generator/grow/images.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// Each work-item has a pixel, and every device has images with this many along any side.
constexpr std::uint64_t most_written_pixels = 256;

/// Normalized channels tell floats apart only from -1 to 1.
Term grow_color(Scope& scope, const Type& type) {
  if (type.is_integral() || scope.random.chance(25)) return grow_term(scope, type, 1);
  Draft& draft = scope.draft;
  const Source input =
      add_input(draft, type, item_count(draft), {.bound = finite_bound, .domain = {-1.25, 1.25}});
  return draft.use(input.declaration)[item_number(draft)];
}

/// Reads the work-item's pixel back, after a fence.
Nodes read_back(Scope& scope, const Overload& write, const Term& image, const Term& pixel) {
  Draft& draft = scope.draft;
  const NodePtr flags =
      scope.build.convert(named_constant(draft, "CLK_IMAGE_MEM_FENCE", 4), uint_type());
  const NodePtr fence =
      scope.build.builtin_call("atomic_work_item_fence", Type{},
                               {flags, order_argument(draft, MemoryOrder::acq_rel),
                                scope_argument(draft, MemoryScope::work_item)});
  const std::string name = "read" + write.builtin->name.substr(std::string_view("write").size());
  const NodePtr read =
      scope.build.builtin_call(name, write.signature.parameters.back(), {image, pixel});
  return {fence, publish(scope, draft.term(read))};
}

}  // namespace

/// Has each work-item write one pixel of an image of any kind and format, and read it again if the
/// image allows that.
bool write_image(Draft& draft) {
  const Overload* overload =
      draft.palette.draw_overload(draft.random, draft.dialect.catalogue->image_writes);
  if (!overload || !has_room_for_input(draft) || item_count(draft) > most_written_pixels)
    return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  const lang::Signature& signature = overload->signature;
  const ImageParameter image = add_image(draft, *overload, item_count(draft));
  Term rest = item_number(draft);
  const Term own = grow_coordinates(scope, signature.parameters[1], image, [&](std::size_t axis) {
    if (axis + 1 == image.sides.size()) return rest;
    return std::exchange(rest, rest / image.sides[axis]) % image.sides[axis];
  });
  Nodes statements;
  const Term pixel = declare_temporary(scope, "pixel", own.type(), own, statements);
  append(statements, under_some_control(scope, [&](Scope& inner) {
           const Term color = grow_color(inner, signature.parameters.back());
           return Nodes{
               perhaps_in_helper(inner, inner.build.builtin_call(overload->builtin->name, signature,
                                                                 {image.image, pixel, color}))};
         }));
  if (image.image.type().image_access == lang::ImageAccess::read_write)
    append(statements, read_back(scope, *overload, image.image, pixel));
  if (draft.random.chance(25)) append(statements, grow_image_query(scope, image));
  draft.insert(site, std::move(statements));
  return true;
}

}  // namespace cldelta::generator::mutations
