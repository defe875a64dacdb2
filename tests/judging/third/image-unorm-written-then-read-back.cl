// Conversion Rules: a unorm write may be 0.6 off, so the value read back near a tie may be either byte.
// right: open
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 1 }
a = { width = 1, height = 1, order = "rgba", type = "unorm_int8" }
x = 0.5
*/
kernel void k(global int *out, read_write image2d_t a, float x) {
  write_imagef(a, (int2)(0), (float4)(x));
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
  out[0] = convert_int_rte(read_imagef(a, (int2)(0)).x * 255.0f);
}
