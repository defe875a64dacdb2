/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// gives: int table = 22
// gives: table[2] = {11, 22}
// gives: global int *out
// keeps: 22
kernel void k(global int out[4][8]) {
  int table[6] = {11, 22, 33, 44, 55, 66};
  out[2][out[0][0]] = table[1];
}
