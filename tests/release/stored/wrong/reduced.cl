/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
kernel void k(global int *out) {
  *out = hadd(0, 0);
}
