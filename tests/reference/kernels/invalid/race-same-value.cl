/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
*/
// invalid: data-race
// says: work-item 1 writes
// says: work-item 0 writes on line
kernel void k(global int *out) {
  out[0] = 1;
}
