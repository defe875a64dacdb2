struct empty {};  // extension
inline int unlinked(void) { return 1; }  // unportable
int never_defined(void);
int rotate(int x) { return x; }  // extension
kernel void with_local(void) { local int x; }

void duff(global int *out, int n) {  // unportable
  switch (n) {
    case 0:
      do {
        *out++ = 0;
        case 1: *out++ = 1;
      } while (--n > 0);
  }
}

void into_loop(int n) {  // unportable
  if (n) goto inside;
  while (n < 9) {
    n++;
  inside:
    n++;
  }
}

kernel void k(global int *out, global void *bytes, int4 v, float f) {
  out[0] = v[1];  // extension
  f++;  // extension
  out[1] = ({ 1; });  // unportable
  bytes = bytes + 1;  // extension
  global float *punned = out;  // unportable
  out[2] = unlinked() + unlinked();
  out[3] = never_defined();  // unportable
  out[4] = __builtin_popcount(1);  // extension
  int2 pairs[2] = {1, 2};  // extension
  with_local();  // extension
}
