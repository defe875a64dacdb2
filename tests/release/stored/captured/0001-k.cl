/* cldelta
version = 1
global = [4, 2, 1]
local = [2, 1, 1]
offset = [5, 1, 0]
queue = "out-of-order"

[args]
out = { count = 264, values = [
  -842150451, -842150451, -842150451, -842150451, -842150451, -842150451, -842150451, -842150451,
  { value = 1515870810, times = 256 }
] }
again = { alias = "out" }
whole = { count = 290, values = [
  67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90,
  91, 92, 93, 94, 95, 96, 97, 98, 99, 100, { value = 1515870810, times = 256 }
] }
part = { alias = "whole", offset = 128, size = 8 }
nothing = "null"
shared = { count = 2 }
*/
kernel void k(global int *out, global int *again, global int *whole, global int *part,
              global int *nothing, local int *shared) {
  size_t x = get_global_id(0) - 5, y = get_global_id(1) - 1;
  shared[get_local_id(0)] = get_global_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[4 * y + x] = shared[1 - get_local_id(0)] + part[1] + (nothing ? 0 : 1000);
  again[4 * y + x] += 10 * get_global_id(1) + get_global_id(2);
}
















