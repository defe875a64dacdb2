/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [1073741824] }

[expect]
out = [4294967296]
*/
kernel void k(global long *out) {
  *out *= 4;
}
