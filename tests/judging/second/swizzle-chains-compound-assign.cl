// Vector Components: nested selectors are l-values, and a compound assignment evaluates its address once.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
v = { count = 1, range = [0, 1] }
n = { count = 1 }
[expect]
v = [0, 11, 2, 23, 12, 5, 6, 6]
n = [1]
*/
kernel void k(global int8 *v, global int *n) {
  int i = 0;
  v[i++].odd.lo += (int2)(10, 20);
  (*v).hi.even.x *= 3; (*v).s76.x--; n[0] = i;
}
