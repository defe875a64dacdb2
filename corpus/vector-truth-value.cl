/* cldelta
version = 1
global = [1]

[args]
a = 1
out = { count = 1 }

[expect]
out = [-1, -1]
*/
// The bug: A vector comparison gives 1 or 255 for true, not -1.
kernel void k(int a, global int2 *out) {
  *out = a != (int2)(0);
}
