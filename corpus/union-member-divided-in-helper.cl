/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
b = 1

[expect]
out = [1, 1]
*/
// The bug: Dividing one byte of a union in a helper zeroes the other.
union U {
  uchar m[2];
  uchar n[2];
};

__attribute__((noinline))
union U f(ushort a) {
  union U x = {{1, a}};
  x.n[1] /= a;
  return x;
}

kernel void k(global union U *out, int b) {
  *out = f(b);
}
