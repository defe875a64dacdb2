/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// gives: {11, 22}
// gives: table[4] = {0}
// keeps: 55
kernel void k(global int *out) {
  int table[4] = {11, 22, 33, 44};
  int fixed = 55;
  out[0] = table[out[1]] + fixed;
}
