/* cldelta
global = [1]
[args]
out = { count = 2 }
[expect]
out = [-1, 1]
*/
kernel void k(global int *out) {
  bool yes = !out[0];
  out[0] = ((int2)yes).y;
  out[1] = ((int2)(yes)).y;
}
