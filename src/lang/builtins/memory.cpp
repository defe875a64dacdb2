#include "lang/builtins/families.h"

namespace cldelta::lang {
namespace {

void add_vector_access(BuiltinTable& table, Operation operation, std::uint8_t lanes,
                       const RoundingSuffix& suffix, std::string_view overloads) {
  Builtin& row = table.add(operation, {overloads});
  row.name += width_suffix(lanes).append(suffix.text);
  if (overloads.empty()) row.overloads.clear();
  row.lanes = lanes;
  row.rounding = suffix.rounding;
}

}  // namespace

void add_memory_builtins(BuiltinTable& table) {
  table.begin(Family::vector_memory, false);
  for (const std::uint8_t lanes : all_widths) {
    constexpr std::string_view load_half = "half 1 : floatW size pglck*T";
    constexpr std::string_view store_half = "float,double 1 : void EW size pgl*half";
    add_vector_access(table, Operation::vload_half, lanes, {}, load_half);
    for (const RoundingSuffix& suffix : rounding_suffixes)
      add_vector_access(table, Operation::vstore_half, lanes, suffix, store_half);
    // Some compilers have the aligned forms for scalars too: they run, but have no signatures.
    const bool is_vector = lanes > 1;
    add_vector_access(table, Operation::vloada_half, lanes, {}, is_vector ? load_half : "");
    for (const RoundingSuffix& suffix : rounding_suffixes)
      add_vector_access(table, Operation::vstorea_half, lanes, suffix, is_vector ? store_half : "");
    if (!is_vector) continue;
    add_vector_access(table, Operation::vload, lanes, {}, "number 1 : EW size pglck*T");
    add_vector_access(table, Operation::vstore, lanes, {}, "number 1 : void EW size pgl*T");
  }

  table.begin(Family::async_copy, false);
  table.add(Operation::async_work_group_copy, {"number any : event lg*T glk*T size event"}).party =
      Party::work_group;
  Builtin& strided = table.add(Operation::async_work_group_strided_copy,
                               {"number any : event lg*T glk*T size size event"});
  strided.party = Party::work_group;
  strided.since_version = 110;
  table.add(Operation::wait_group_events, {"int 1 : void T p*event"}).party = Party::work_group;
  table.add(Operation::prefetch, {"number any : void gk*T size"});
}

}  // namespace cldelta::lang
