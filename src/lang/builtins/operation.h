#pragma once

#include <cstdint>
#include <string_view>

// clang-format off
#define CLDELTA_BUILTIN_OPERATIONS(X) \
  /* Work-items. */ \
  X(get_work_dim) X(get_global_size) X(get_global_id) X(get_local_size) X(get_local_id) \
  X(get_num_groups) X(get_group_id) X(get_global_offset) X(get_enqueued_local_size) \
  X(get_global_linear_id) X(get_local_linear_id) \
  X(get_sub_group_size) X(get_max_sub_group_size) X(get_num_sub_groups) \
  X(get_enqueued_num_sub_groups) X(get_sub_group_id) X(get_sub_group_local_id) \
  /* Synchronization and printing. */ \
  X(barrier) X(sub_group_barrier) X(mem_fence) X(read_mem_fence) X(write_mem_fence) \
  X(atomic_work_item_fence) X(printf) \
  /* Integer. */ \
  X(abs) X(abs_diff) X(add_sat) X(sub_sat) X(hadd) X(rhadd) X(mul_hi) X(rotate) X(mad_hi) \
  X(mad_sat) X(clz) X(ctz) X(popcount) X(upsample) X(mul24) X(mad24) \
  X(bitfield_insert) X(bitfield_extract_signed) X(bitfield_extract_unsigned) X(bit_reverse) \
  X(dot_acc_sat) X(dot_4x8packed) X(dot_acc_sat_4x8packed) \
  /* Math; the last two exist only as native_ and half_. */ \
  X(acos) X(acosh) X(acospi) X(asin) X(asinh) X(asinpi) X(atan) X(atan2) X(atan2pi) X(atanh) \
  X(atanpi) X(cbrt) X(ceil) X(copysign) X(cos) X(cosh) X(cospi) X(erf) X(erfc) X(exp) X(exp10) \
  X(exp2) X(expm1) X(fabs) X(fdim) X(floor) X(fma) X(fmax) X(fmin) X(fmod) X(fract) X(frexp) \
  X(hypot) X(ilogb) X(ldexp) X(lgamma) X(lgamma_r) X(log) X(log10) X(log1p) X(log2) X(logb) \
  X(mad) X(maxmag) X(minmag) X(modf) X(nan) X(nextafter) X(pow) X(pown) X(powr) X(remainder) \
  X(remquo) X(rint) X(rootn) X(round) X(rsqrt) X(sin) X(sincos) X(sinh) X(sinpi) X(sqrt) X(tan) \
  X(tanh) X(tanpi) X(tgamma) X(trunc) X(divide) X(recip) \
  /* Common. */ \
  X(min) X(max) X(clamp) X(radians) X(degrees) X(sign) X(step) X(mix) X(smoothstep) \
  /* Geometric. */ \
  X(cross) X(dot) X(distance) X(length) X(normalize) \
  /* Relational, and shuffles. */ \
  X(isequal) X(isnotequal) X(isgreater) X(isgreaterequal) X(isless) X(islessequal) \
  X(islessgreater) X(isordered) X(isunordered) X(isfinite) X(isinf) X(isnan) X(isnormal) \
  X(signbit) X(any) X(all) X(bitselect) X(select) X(shuffle) X(shuffle2) \
  /* Conversions. */ \
  X(convert) X(as) \
  /* Memory. */ \
  X(vload) X(vstore) X(vload_half) X(vstore_half) X(vloada_half) X(vstorea_half) \
  X(async_work_group_copy) X(async_work_group_strided_copy) X(wait_group_events) X(prefetch) \
  /* Atomic. */ \
  X(atomic_add) X(atomic_sub) X(atomic_inc) X(atomic_dec) X(atomic_xchg) X(atomic_cmpxchg) \
  X(atomic_min) X(atomic_max) X(atomic_and) X(atomic_or) X(atomic_xor) \
  /* Atomic objects. Their fetch_ forms and atomic_exchange have the operations above. */ \
  X(atomic_init) X(atomic_load) X(atomic_store) X(atomic_compare_exchange_strong) \
  X(atomic_compare_exchange_weak) X(atomic_flag_test_and_set) X(atomic_flag_clear) \
  /* Address spaces. */ \
  X(to_global) X(to_local) X(to_private) X(get_fence) \
  /* Images. */ \
  X(read_image) X(write_image) X(get_image_width) X(get_image_height) X(get_image_depth) \
  X(get_image_array_size) X(get_image_dim) X(get_image_channel_data_type) \
  X(get_image_channel_order) \
  /* What a work-group or a sub-group computes together. */ \
  X(group_reduce) X(group_scan_inclusive) X(group_scan_exclusive) X(group_clustered_reduce) \
  X(group_elect) X(group_all_equal) X(group_ballot) X(group_broadcast) X(group_broadcast_first) \
  X(group_shuffle) X(group_shuffle_xor) X(group_shuffle_up) X(group_shuffle_down) \
  X(group_shuffle_two_up) X(group_shuffle_two_down) X(group_rotate) X(group_clustered_rotate) \
  X(group_block_read) X(group_block_write) \
  /* Ballots, which one work-item takes apart. */ \
  X(sub_group_inverse_ballot) X(sub_group_ballot_bit_extract) X(sub_group_ballot_bit_count) \
  X(sub_group_ballot_inclusive_scan) X(sub_group_ballot_exclusive_scan) \
  X(sub_group_ballot_find_lsb) X(sub_group_ballot_find_msb) X(get_sub_group_eq_mask) \
  X(get_sub_group_ge_mask) X(get_sub_group_gt_mask) X(get_sub_group_le_mask) \
  X(get_sub_group_lt_mask)
// clang-format on

namespace cldelta::lang {

/// What a builtin does, whatever its spelling: `sqrt` for native_sqrt too, `atomic_inc` for
/// atom_inc, `barrier` for work_group_barrier, and `convert` for convert_int4_sat.
enum class Operation : std::uint16_t {
#define CLDELTA_ENUMERATOR(name) name,
  CLDELTA_BUILTIN_OPERATIONS(CLDELTA_ENUMERATOR)
#undef CLDELTA_ENUMERATOR
};

/// The enumerator's own name.
std::string_view name_of(Operation operation);

/// Whether the operation is vload or one of its half forms.
constexpr bool is_vector_load(Operation operation) {
  return operation == Operation::vload || operation == Operation::vload_half ||
         operation == Operation::vloada_half;
}

/// Whether a vload or vstore needs the alignment of the whole vector, and not just of one lane.
constexpr bool is_vector_aligned(Operation operation) {
  return operation == Operation::vloada_half || operation == Operation::vstorea_half;
}

}  // namespace cldelta::lang
