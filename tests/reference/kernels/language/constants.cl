/* cldelta
global = [1]
[args]
out = { count = 4 }
[expect]
out = [30, 122, 6, 20]
*/
enum colour { red = 5, blue };
constant int table[2][2] = {{10, 20}, {30, 40}};
constant char *constant word = "xyz";
constant int *constant second = &table[0][1];
kernel void k(global int *out) {
  out[0] = table[1][0];
  out[1] = word[2];
  out[2] = blue;
  out[3] = *second;
}
