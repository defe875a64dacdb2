/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// drops: 22
// drops: cell
// never: local int cell; out[0] = cell
kernel void k(global int *out) {
  local int cell;
  cell = 5;
  out[0] = cell;
  out[1] = 22;
}
