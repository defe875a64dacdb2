// doubt: builtin alias
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
  vstore_half(1.0f, 0, (global half *)out);
  *out += 1;
}
