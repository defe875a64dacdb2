// Preprocessor Directives: #line sets __LINE__, __func__ names the function, and #if computes in the widest type.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 3 }
[expect]
out = [500, 107, 1]
*/
kernel void k(global int *out) {
#line 500
  out[0] = __LINE__;
  out[1] = __func__[0];
#if 0xffffffff + 1 > 0 && -1 > 0u
  out[2] = 1;
#endif
}
