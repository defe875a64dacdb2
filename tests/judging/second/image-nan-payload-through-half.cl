// Conversion Rules: a NaN written to a half image stays a NaN, with open bits.
// right: open
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
a = { width = 1, height = 1, order = "rgba", type = "half_float" }
bits = 0xffc12345
*/
kernel void k(global uint *out, read_write image2d_t a, uint bits) {
  write_imagef(a, (int2)(0), (float4)(as_float(bits)));
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
  out[0] = as_uint(read_imagef(a, (int2)(0)).x);
}
