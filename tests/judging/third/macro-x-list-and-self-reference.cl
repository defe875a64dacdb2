// C99 6.10.3: a macro is not expanded inside itself, and stringizing squeezes white space.
// right: valid
/* cldelta
global = [1]
local = [1]
options = "-D N=2 -D FLAG"
[args]
out = { count = 3 }
[expect]
out = [7, 6, 3]
*/
#define LIST(X) X(red, 1) X(green, N) X(blue, 4)
#define AS_ENUM(n, v) c_##n = v,
#define AS_OR(n, v) | c_##n
#define STR(x) #x
enum { LIST(AS_ENUM) };
kernel void k(global int *out) {
  int bias = N;
#define bias (bias + FLAG)
  out[0] = 0 LIST(AS_OR); out[1] = sizeof(STR(  a   +  b )); out[2] = bias;
}
