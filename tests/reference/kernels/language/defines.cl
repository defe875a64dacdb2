/* cldelta
global = [1]
options = "-D WIDTH=6"
[args]
out = { count = 1 }
[expect]
out = [12]
*/
kernel void k(global int *out) {
  out[0] = WIDTH * 2;
}
