/* cldelta
global = [1]
[args]
out = { count = 2 }
[expect]
out = [9, 5]
*/
struct box { int v; };
kernel void k(global int *out) {
  int x = 3;
  out[0] = ({ int t = x; t * t; });
  out[1] = ({ struct box b = {5}; b; }).v;
}
