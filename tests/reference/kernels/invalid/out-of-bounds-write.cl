/* cldelta
global = [4]
[args]
out = { count = 4 }
*/
// invalid: out-of-bounds
// says: line 10
// says: work-item 3 writes bytes 16 to 19 of `out`, which has 16 bytes
kernel void k(global int *out) {
  out[get_global_id(0) + 1] = 1;
}
