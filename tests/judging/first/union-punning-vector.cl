// Reinterpreting Types Using Unions: any member may be read, also from a union returned by value.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 2 }
x = -2.0
[expect]
out = ["0xc0000000", "0x3f800000"]
*/
typedef union { float2 f; uint u[2]; } U;
U make(float x) { U r; r.f = (float2)(x, 1.0f); return r; }
kernel void k(global uint *out, float x) { U u = make(x); out[0] = u.u[0]; out[1] = u.u[1]; }
