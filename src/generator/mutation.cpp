#include "generator/mutation.h"

#include <algorithm>

namespace cldelta::generator {

// clang-format off
#define CLDELTA_MUTATIONS(ROW) \
  ROW(hollow_kernel,       changes, start,   1, "") \
  ROW(raise_version,       keeps,   start,   1, "later-version") \
  ROW(relax_math,          setting, start,   1, "fast-math") \
  ROW(grow_expression,     changes, grow,   20, "") \
  ROW(grow_code,           changes, grow,   36, "") \
  ROW(grow_cooperation,    changes, grow,   19, "synchronization barrier") \
  ROW(add_array_loop,      changes, grow,   16, "loop") \
  ROW(accumulate_floats,   changes, grow,    6, "float double half") \
  ROW(view_buffer,         changes, grow,    4, "pointer-cast") \
  ROW(pass_record,         changes, grow,    7, "struct union by-value packed aligned sizeof") \
  ROW(sweep_builtin,       changes, grow,   20, "integer math common geometric relational shuffle") \
  ROW(sweep_conversion,    changes, grow,    6, "convert convert_sat cast as") \
  ROW(sweep_operator,      changes, grow,    7, "") \
  ROW(sweep_pattern,       changes, grow,   14, "") \
  ROW(compute_constants,   changes, grow,   22, "") \
  ROW(add_atomics,         changes, grow,    9, "atomic atomic-object") \
  ROW(add_collective,      changes, grow,   45, "sub-group work-group-function collective") \
  ROW(mix_address_spaces,  changes, grow,   12, "generic address-space") \
  ROW(add_program_variable, changes, grow,   8, "program-scope") \
  ROW(read_image,          changes, grow,    7, "image sampler") \
  ROW(write_image,         changes, grow,    4, "image") \
  ROW(move_vectors,        changes, grow,    5, "vector-memory half") \
  ROW(copy_async,          changes, grow,    2, "async-copy") \
  ROW(splice_seed,         changes, grow,    2, "") \
  ROW(add_long_loop,       changes, grow,    1, "long-loop") \
  ROW(add_deep_nest,       changes, grow,    1, "deep-nest") \
  ROW(add_large_array,     changes, grow,    1, "large-array") \
  ROW(add_wide_switch,     changes, grow,    1, "wide-switch") \
  ROW(mix_value,           changes, alter,   8, "") \
  ROW(swap_operator,       changes, alter,   5, "") \
  ROW(swap_builtin,        changes, alter,   5, "") \
  ROW(change_literal,      changes, alter,   5, "") \
  ROW(drop_statement,      changes, alter,   2, "") \
  ROW(return_early,        changes, alter,   8, "return") \
  ROW(insert_dead_code,    keeps,   alter,  10, "if") \
  ROW(hide_literal,        keeps,   alter,   8, "") \
  ROW(reveal_argument,     keeps,   alter,   4, "") \
  ROW(outline_expression,  keeps,   alter,   6, "call noinline") \
  ROW(wrap_statement,      keeps,   alter,   6, "") \
  ROW(rewrite_loop,        keeps,   alter,   5, "goto") \
  ROW(detour_value,        keeps,   alter,   6, "comma") \
  ROW(vectorize_operation, keeps,   alter,   3, "vector") \
  ROW(widen_operation,     keeps,   alter,   4, "long") \
  ROW(store_atomically,    keeps,   alter,   3, "atomic") \
  ROW(alias_buffer,        keeps,   alter,   5, "alias") \
  ROW(name_type,           keeps,   alter,   3, "typedef") \
  ROW(qualify_declaration, keeps,   alter,   7, "") \
  ROW(respell_access,      keeps,   alter,   7, "") \
  ROW(hint_loop,           keeps,   alter,   7, "unroll") \
  ROW(add_barrier,         keeps,   alter,   4, "synchronization") \
  ROW(add_printf,          keeps,   alter,   4, "printf") \
  ROW(forbid_contraction,  keeps,   alter,   1, "pragma") \
  ROW(move_far,            setting, launch,  8, "large-buffer") \
  ROW(resize_launch,       setting, launch,  8, "") \
  ROW(reshape_launch,      setting, launch, 14, "dimensions") \
  ROW(shorten_launch,      setting, launch,  8, "uneven-groups") \
  ROW(offset_launch,       setting, launch,  8, "offset") \
  ROW(require_group_size,  setting, launch,  5, "") \
  ROW(redraw_data,         setting, launch,  8, "") \
  ROW(change_options,      setting, launch, 10, "options debug-info") \
  ROW(unorder_queue,       setting, launch,  2, "out-of-order")
// clang-format on

namespace mutations {
#define CLDELTA_DECLARE(name, ...) bool name(Draft& draft);
CLDELTA_MUTATIONS(CLDELTA_DECLARE)
}  // namespace mutations

std::span<const Mutation> all_mutations() {
#define CLDELTA_ROW(name, effect, stage, weight, features) \
  {#name, mutations::name, Effect::effect, Stage::stage, weight, features},
  static constexpr Mutation table[] = {CLDELTA_MUTATIONS(CLDELTA_ROW)};
  return table;
}

std::size_t mutation_number(std::string_view name) {
  const std::span<const Mutation> table = all_mutations();
  const auto is_named = [&](const Mutation& mutation) { return mutation.name == name; };
  return static_cast<std::size_t>(std::find_if(table.begin(), table.end(), is_named) -
                                  table.begin());
}

}  // namespace cldelta::generator
