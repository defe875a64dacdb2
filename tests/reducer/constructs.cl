/* cldelta
global = [10]
local = [4]
options = "-cl-std=CL2.0"

[args]
in = { width = 10, height = 2, layers = 2, order = "bgra", type = "unorm_int8", range = [3, 7] }
out = { width = 10, height = 1, order = "rg", type = "half_float" }
given = { normalized = false, addressing = "clamp", filter = "nearest" }
count = { count = 2 }
gain = { count = 10, range = [0.5, 0.25] }
*/
// Images, samplers, atomic objects, collectives, half, printf and a smaller last group, together.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float4 fetch(read_only image2d_array_t image, sampler_t sampler, int x) {
  return read_imagef(image, sampler, (int4)(x, 1, 1, 0));
}

void bump(int *value) { *to_private(value) += 1; }

kernel void shade(read_only image2d_array_t in, write_only image2d_t out, sampler_t given,
                  global atomic_int *count, global const half *gain) {
  local atomic_uint seen;
  int x = get_global_id(0);
  if (get_local_id(0) == 0) atomic_init(&seen, 0);
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
  float4 color = fetch(in, edge, x + 1) + fetch(in, given, x - 1);
  half scale = gain[x] * 2.0h;
  int total = work_group_reduce_add(x) + sub_group_broadcast(x, 0);
  bump(&total);
  atomic_fetch_or_explicit(&seen, 1u << x, memory_order_acq_rel, memory_scope_work_group);
  atomic_fetch_add_explicit(count + 1, total, memory_order_release, memory_scope_device);
  write_imagef(out, (int2)(x, 0), color * (float)scale);
  printf("item %d of %u has %d\n", x, (uint)get_local_size(0), total);
}
