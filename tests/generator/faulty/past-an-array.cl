/* cldelta
global = [4]

[args]
out = { count = 4 }
x = 5
*/
kernel void k(global int *out, int x) {
  int table[3] = {1, 2, 3};
  out[get_global_id(0)] = table[x];
}
