// Reading and Writing to the Same Image: an image barrier orders reads and writes within a group.
// right: valid
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
a = { width = 4, height = 1, order = "r", type = "unsigned_int32", values = [1, 2, 3, 4] }
[expect]
a = [10, 10, 10, 10]
*/
kernel void k(read_write image2d_t a) {
  int x = get_global_id(0);
  for (int d = 1; d < 4; d *= 2) {
    uint4 v = read_imageui(a, (int2)(x, 0)) + read_imageui(a, (int2)(x ^ d, 0));
    work_group_barrier(CLK_IMAGE_MEM_FENCE);
    write_imageui(a, (int2)(x, 0), v);
    work_group_barrier(CLK_IMAGE_MEM_FENCE);
  }
}
