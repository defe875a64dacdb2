// Reading and Writing to the Same Image: a work-item image fence makes its own write visible.
// right: valid
/* cldelta
global = [2]
options = "-cl-std=CL3.0"
[args]
out = { count = 2 }
a = { width = 2, height = 1, order = "r", type = "signed_int32", values = [1, 2] }
[expect]
out = [11, 12]
a = [11, 12]
*/
kernel void k(global int *out, read_write image2d_t a) {
  int2 p = (int2)(get_global_id(0), 0);
  write_imagei(a, p, read_imagei(a, p) + 10);
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
  out[p.x] = read_imagei(a, p).x;
}
