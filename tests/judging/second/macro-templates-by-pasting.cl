// C99 6.10.3: X-macros, pasted built-in names, _Pragma and a macro that names itself.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 3 }
x = 300.5
[expect]
out = [255, 127, 301]
*/
#define CAT_(a, b) a##b
#define CAT(a, b) CAT_(a, b)
#define TYPES(X) X(uchar, 0) X(char, 1) X(short, 2)
#define ONE(T, i) { CAT(T, 2) v = CAT(CAT(convert_, CAT(T, 2)), _sat_rtp)((float2)(x)); out[i] = v.CAT(s, 1); }
kernel void k(global int *out, float x) {
  _Pragma("OPENCL FP_CONTRACT OFF")
#define out (out + 0)
  TYPES(ONE)
}
