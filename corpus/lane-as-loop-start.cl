/* cldelta
version = 1
global = [1]

[args]
out = { count = 4 }
a = [0, 0]

[expect]
out = { fill = 1 }
*/
// The bug: A lane of a vector that starts a loop is taken apart with the wrong type.
// Room for doubt: It was seen with LLVM's machine verifier, which is off by default.
kernel void k(global int *out, int2 a) {
  for (int i = a.x & 3; i < 4; ++i)
    out[i] = 1;
}
