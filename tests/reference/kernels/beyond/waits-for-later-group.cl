// unsupported: waits for another
// steps: 100000000
/* cldelta
global = [2]
local = [1]
options = "-cl-std=CL3.0"
[args]
flag = [0]
*/
kernel void k(global atomic_int *flag) {
  if (get_global_id(0)) atomic_store(flag, 1);
  while (!atomic_load(flag)) {}
}
