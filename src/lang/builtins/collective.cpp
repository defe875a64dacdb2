#include <fmt/format.h>

#include "lang/builtins/families.h"

namespace cldelta::lang {
namespace {

constexpr std::string_view wide_scalars = "int,uint,long,ulong,half,float,double";
constexpr std::string_view narrow_scalars = "char,uchar,short,ushort";
constexpr std::string_view every_scalar = "integer,half,float,double";

/// By Combiner.
constexpr std::string_view combiner_names[] = {
    "add", "mul", "min", "max", "and", "or", "xor", "logical_and", "logical_or", "logical_xor"};

constexpr std::pair<Operation, std::string_view> folds[] = {
    {Operation::group_reduce, "reduce"},
    {Operation::group_scan_inclusive, "scan_inclusive"},
    {Operation::group_scan_exclusive, "scan_exclusive"}};

Builtin& add_collective(BuiltinTable& table, Party party, Operation operation, std::string name,
                        std::vector<std::string> overloads) {
  Builtin& row = table.add(operation, std::move(overloads));
  row.stem = row.name = std::move(name);
  row.party = party;
  row.uses_sub_groups = party != Party::work_group;
  if (party == Party::work_group) row.since_version = 200;
  return row;
}

std::string_view scalars_for(Combiner combiner, std::string_view numbers,
                             std::string_view integers) {
  return combiner >= Combiner::logical_and ? "int"
         : combiner >= Combiner::bit_and   ? integers
                                           : numbers;
}

void add_reductions(BuiltinTable& table, Combiner combiner) {
  const std::string_view name = combiner_names[static_cast<unsigned>(combiner)];
  const std::string_view scalars = scalars_for(combiner, every_scalar, "integer");
  const bool is_core =
      combiner == Combiner::add || combiner == Combiner::min || combiner == Combiner::max;
  for (const auto& [operation, fold] : folds) {
    add_collective(
        table, Party::work_group, operation, fmt::format("work_group_{}_{}", fold, name),
        {fmt::format("{} 1 +{} : T T", scalars_for(combiner, wide_scalars, "int,uint,long,ulong"),
                     is_core ? "__opencl_c_work_group_collective_functions"
                             : "cl_khr_work_group_uniform_arithmetic")})
        .combiner = combiner;
    add_collective(table, Party::active_in_sub_group, operation,
                   fmt::format("sub_group_non_uniform_{}_{}", fold, name),
                   {fmt::format("{} 1 +cl_khr_subgroup_non_uniform_arithmetic : T T", scalars)})
        .combiner = combiner;
    if (is_core)
      add_collective(table, Party::sub_group, operation, fmt::format("sub_group_{}_{}", fold, name),
                     {fmt::format("{} 1 {} : T T", wide_scalars, with_sub_groups),
                      fmt::format("{} 1 +cl_khr_subgroup_extended_types : T T", narrow_scalars)})
          .combiner = combiner;
  }
  add_collective(table, Party::active_in_sub_group, Operation::group_clustered_reduce,
                 fmt::format("sub_group_clustered_reduce_{}", name),
                 {fmt::format("{} 1 +cl_khr_subgroup_clustered_reduce : T T uint", scalars)})
      .combiner = combiner;
}

void add_votes(BuiltinTable& table) {
  for (const auto& [name, combiner] :
       {std::pair("all", Combiner::logical_and), std::pair("any", Combiner::logical_or)}) {
    add_collective(table, Party::work_group, Operation::group_reduce,
                   fmt::format("work_group_{}", name),
                   {"int 1 +__opencl_c_work_group_collective_functions : T T"})
        .combiner = combiner;
    add_collective(table, Party::sub_group, Operation::group_reduce,
                   fmt::format("sub_group_{}", name),
                   {fmt::format("int 1 {} : T T", with_sub_groups)})
        .combiner = combiner;
    add_collective(table, Party::active_in_sub_group, Operation::group_reduce,
                   fmt::format("sub_group_non_uniform_{}", name),
                   {"int 1 +cl_khr_subgroup_non_uniform_vote : T T"})
        .combiner = combiner;
  }
}

void add_broadcasts(BuiltinTable& table) {
  std::vector<std::string> overloads;
  for (const char* ids : {"size", "size size", "size size size"})
    overloads.push_back(fmt::format("{} 1 +__opencl_c_work_group_collective_functions : T T {}",
                                    wide_scalars, ids));
  add_collective(table, Party::work_group, Operation::group_broadcast, "work_group_broadcast",
                 overloads);
  add_collective(
      table, Party::sub_group, Operation::group_broadcast, "sub_group_broadcast",
      {fmt::format("{} 1 {} : T T uint", wide_scalars, with_sub_groups),
       fmt::format("{} 1 +cl_khr_subgroup_extended_types : T T uint", narrow_scalars),
       fmt::format("{} vector +cl_khr_subgroup_extended_types : T T uint", every_scalar)});
}

void add_exchanges(BuiltinTable& table) {
  using enum Operation;
  struct Row {
    Operation operation;
    std::string_view name, widths, extension, types;
  };
  constexpr Row rows[] = {
      {group_all_equal, "non_uniform_all_equal", "1", "non_uniform_vote", "int T"},
      {group_broadcast, "non_uniform_broadcast", "any", "ballot", "T T uint"},
      {group_broadcast_first, "broadcast_first", "1", "ballot", "T T"},
      {group_shuffle, "shuffle", "1", "shuffle", "T T uint"},
      {group_shuffle_xor, "shuffle_xor", "1", "shuffle", "T T uint"},
      {group_shuffle_up, "shuffle_up", "1", "shuffle_relative", "T T uint"},
      {group_shuffle_down, "shuffle_down", "1", "shuffle_relative", "T T uint"},
      {group_rotate, "rotate", "1", "rotate", "T T int"},
      {group_clustered_rotate, "clustered_rotate", "1", "rotate", "T T int uint"}};
  for (const Row& row : rows)
    add_collective(table, Party::active_in_sub_group, row.operation,
                   fmt::format("sub_group_{}", row.name),
                   {fmt::format("{} {} +cl_khr_subgroup_{} : {}", every_scalar, row.widths,
                                row.extension, row.types)});
  add_collective(table, Party::active_in_sub_group, group_elect, "sub_group_elect",
                 {"int 1 +cl_khr_subgroup_non_uniform_vote : T"});
}

void add_ballots(BuiltinTable& table) {
  using enum Operation;
  const auto add = [&](Party party, Operation operation, std::string_view name,
                       std::string_view types) {
    add_collective(table, party, operation, std::string(name),
                   {fmt::format("uint 4 +cl_khr_subgroup_ballot : {}", types)});
  };
  add(Party::active_in_sub_group, group_ballot, "sub_group_ballot", "T int");
  add(Party::active_in_sub_group, sub_group_inverse_ballot, name_of(sub_group_inverse_ballot),
      "int T");
  add(Party::work_item, sub_group_ballot_bit_extract, name_of(sub_group_ballot_bit_extract),
      "int T uint");
  for (const Operation operation :
       {sub_group_ballot_bit_count, sub_group_ballot_inclusive_scan,
        sub_group_ballot_exclusive_scan, sub_group_ballot_find_lsb, sub_group_ballot_find_msb})
    add(Party::work_item, operation, name_of(operation), "uint T");
  for (const Operation operation :
       {get_sub_group_eq_mask, get_sub_group_ge_mask, get_sub_group_gt_mask, get_sub_group_le_mask,
        get_sub_group_lt_mask})
    add(Party::work_item, operation, name_of(operation), "T");
}

void add_intel_shuffles(BuiltinTable& table) {
  using enum Operation;
  for (const auto& [operation, name, types] :
       {std::tuple(group_shuffle, "", "T T uint"),
        std::tuple(group_shuffle_xor, "_xor", "T T uint"),
        std::tuple(group_shuffle_two_up, "_up", "T T T uint"),
        std::tuple(group_shuffle_two_down, "_down", "T T T uint")})
    add_collective(table, Party::active_in_sub_group, operation,
                   fmt::format("intel_sub_group_shuffle{}", name),
                   {fmt::format("int,uint,float any +cl_intel_subgroups : {}", types),
                    fmt::format("long,ulong,half,double 1 +cl_intel_subgroups : {}", types),
                    fmt::format("short,ushort any +cl_intel_subgroups_short : {}", types),
                    fmt::format("char,uchar any +cl_intel_subgroups_char : {}", types)});
}

void add_intel_blocks(BuiltinTable& table) {
  for (const auto& [suffix, scalar, extension] :
       {std::tuple("", "uint", ""),
        std::tuple("_ui", "uint", "_short|cl_intel_subgroups_char|cl_intel_subgroups_long"),
        std::tuple("_us", "ushort", "_short"), std::tuple("_uc", "uchar", "_char"),
        std::tuple("_ul", "ulong", "_long")})
    for (const unsigned lanes : {1, 2, 4, 8, 16}) {
      if (lanes == 16 && std::string_view(scalar) != "uchar") continue;
      const std::string head = fmt::format("{} {} +cl_intel_subgroups{}", scalar, lanes, extension);
      const std::string tail = suffix + width_suffix(lanes);
      add_collective(table, Party::sub_group, Operation::group_block_read,
                     "intel_sub_group_block_read" + tail,
                     {head + " : T gk*E", head + " +cl_intel_subgroup_local_block_io : T lk*E",
                      head + " : T r.image2d_t int2"});
      add_collective(
          table, Party::sub_group, Operation::group_block_write,
          "intel_sub_group_block_write" + tail,
          {head + " : void g*E T", head + " +cl_intel_subgroup_local_block_io : void l*E T",
           head + " : void w.image2d_t int2 T"});
    }
}

}  // namespace

void add_collective_builtins(BuiltinTable& table) {
  table.begin(Family::collective, false);
  for (std::size_t combiner = 0; combiner < std::size(combiner_names); ++combiner)
    add_reductions(table, static_cast<Combiner>(combiner));
  for (const auto add : {add_votes, add_broadcasts, add_exchanges, add_ballots, add_intel_shuffles,
                         add_intel_blocks})
    add(table);
}

}  // namespace cldelta::lang
