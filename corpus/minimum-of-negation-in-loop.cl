/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [4] }

[expect]
out = [-3]
*/
// The bug: A running minimum of negated values is wrong.
kernel void k(global int *out) {
  int x = 0;
  while ((*out)--)
    x = -*out < x ? -*out : x;
  *out = x;
}
